title: Boosted trees on a messy table
difficulty: hard
topic: Trees
module: Projects
track: Projects
order: 1203
give_up: true
packages: [pandas]
files: [data/loans.csv]
hidden_files: [data/new-loans.csv]
limits:
  cpu_seconds: 20

statement: |
  ## Goal

  Go from a raw table to a model that is scored on rows which you never see. Each part uses the code
  of the parts before it, so keep all of it in the editor.

  ## The data

  `pd.read_csv("data/loans.csv")` gives 800 made-up loans, all of which have ended. Some cells are
  missing. Your model will be asked about new loans, on the day that each is applied for.

  | Column | Meaning |
  | --- | --- |
  | `age` | The borrower's age in years |
  | `income` | Their yearly income, in thousands |
  | `debt_ratio` | The share of their income that already goes to other debts |
  | `city` | Where they live |
  | `reminders` | How many letters the lender has sent them about this loan |
  | `defaulted` | 1 if the loan was not repaid, and otherwise 0 |

starter: |
  import numpy as np
  import pandas as pd

  leaking_column = None


  def prepare_table(train, table):
      raise NotImplementedError


  def grow_tree(X, r, depth):
      raise NotImplementedError


  def tree_predict(tree, X):
      raise NotImplementedError


  def boost_trees(X, y, X_val, y_val, rate, depth, rounds, patience):
      raise NotImplementedError


  def cheapest_threshold(p, y, false_alarm_cost, miss_cost):
      raise NotImplementedError


  def predict_defaults(train, new):
      raise NotImplementedError

solution: |
  import numpy as np
  import pandas as pd

  leaking_column = "reminders"


  def prepare_table(train, table):
      numeric = train.columns.drop("city")
      prepared = table[numeric].fillna(train[numeric].median())
      for city in sorted(train["city"].dropna().unique()):
          prepared[f"city={city}"] = (table["city"] == city).astype(float)
      return prepared


  def grow_tree(X, r, depth):
      best_gain, best = 0, None
      for feature, column in enumerate(X.T if depth else []):
          order = np.argsort(column)
          values, sums = column[order], np.cumsum(r[order])[:-1]
          counts = np.arange(1, len(r))
          scores = sums**2 / counts + (r.sum() - sums) ** 2 / (len(r) - counts)
          gains = np.round(scores - r.sum() ** 2 / len(r), 9) * (values[:-1] != values[1:])
          if gains.max(initial=0) > best_gain:
              at = gains.argmax()
              best_gain, best = gains[at], (feature, float(values[at] + values[at + 1]) / 2)
      if best is None:
          return float(r.mean())
      feature, threshold = best
      left = X[:, feature] <= threshold
      branches = [grow_tree(X[side], r[side], depth - 1) for side in (left, ~left)]
      return feature, threshold, *branches


  def tree_predict(tree, X):
      if not isinstance(tree, tuple):
          return np.full(len(X), tree)
      feature, threshold, left, right = tree
      return np.where(X[:, feature] <= threshold, tree_predict(left, X), tree_predict(right, X))


  def boost_trees(X, y, X_val, y_val, rate, depth, rounds, patience):
      z, z_val = np.zeros(len(y)), np.zeros(len(y_val))
      trees, losses = [], []
      while len(trees) < rounds:
          tree = grow_tree(X, y - 1 / (1 + np.exp(-z)), depth)
          z, z_val = z + rate * tree_predict(tree, X), z_val + rate * tree_predict(tree, X_val)
          trees.append(tree)
          losses.append(float(np.mean(np.logaddexp(0, z_val) - y_val * z_val)))
          kept = int(np.argmin(losses)) + 1
          if len(trees) - kept == patience:
              break
      return trees[:kept], losses


  def cheapest_threshold(p, y, false_alarm_cost, miss_cost):
      candidates = np.append(np.inf, np.unique(p)[::-1])
      flagged = p >= candidates[:, None]
      costs = false_alarm_cost * (flagged @ (1 - y)) + miss_cost * (~flagged @ y)
      return float(candidates[np.argmin(costs)])


  def predict_defaults(train, new):
      features, y = train.drop(columns=["reminders", "defaulted"]), train["defaulted"].to_numpy()
      X, X_new = (prepare_table(features, each).to_numpy(float) for each in (features, new))
      fit, check = np.split(np.arange(len(y)), [600])
      trees, _ = boost_trees(X[fit], y[fit], X[check], y[check], 1, 3, 40, 8)
      return 1 / (1 + np.exp(-sum(tree_predict(tree, X_new) for tree in trees)))

setup: |
  def two_classes(rng, n):
      """Two features, of which the first matters more, and labels with some noise."""
      X = rng.normal(size=(n, 2))
      return X, (X[:, 0] + X[:, 1] / 2 + rng.normal(size=n) > 0).astype(int)

parts:
  - id: leak
    title: Find the leak
    points: 1
    variable: leaking_column
    statement: |
      One column predicts `defaulted` almost perfectly here, and will be useless on new loans. Set
      `leaking_column` to its name. Look at the data with your own call, such as
      `pd.read_csv("data/loans.csv").groupby("defaulted").mean(numeric_only=True)`.
    hints:
      - For each column, ask when its value was written down.
      - What will that column hold on the day that someone applies?

  - id: prepare
    title: Impute and encode
    points: 2
    function: prepare_table
    rules: [keep-inputs]
    statement: |
      Write `prepare_table(train, table)`. `train` has numeric columns and a text column `city`.
      `table` has at least the same columns. Return a DataFrame with the index of `table`, and:

      1. The numeric columns of `train`, in its order, holding the values of `table`. A missing value
         becomes that column's median **in `train`**, which has at least one value there.
      2. A column such as `city=Lyon` for each city in `train`, in alphabetical order. It holds 1
         where the row is from that city, and otherwise 0. A missing or new city has all zeros.

      Nothing is learned from `table`, since new rows arrive one at a time. Change neither argument.
    examples:
      - call: |-
          prepare_table(
              pd.DataFrame({"income": [10.0, 20.0, 90.0], "city": ["Lyon", "Leeds", "Lyon"]}),
              pd.DataFrame({"income": [np.nan, 5.0], "city": ["Turin", "Lyon"]}),
          )
        note: The training median is 20. Turin is not in the training data, so it gets no column.
    tests:
      - name: missing values and new cities
        sizes: [1, 2, 8]
        generate: |
          def case(rng, size):
              train = pd.DataFrame({
                  "income": [*rng.uniform(10, 40, size + 1), 95.0, np.nan],
                  "city": [*rng.choice(["Porto", "Lyon"], size), "Porto", "Leeds", None],
              })
              if size > 2:
                  train["age"] = rng.integers(20, 60, len(train)) * 1.0
              rows = np.arange(size + 2)
              table = train.iloc[rows].set_axis(rows * 2 + 5)
              table["income"] = np.where(rows % 3, rng.uniform(50, 70, len(rows)), np.nan)
              table["city"] = (["Turin", "Porto", None] * size)[: len(rows)]
              if size > 2:
                  table = table.assign(reminders=rows)[["reminders", "age", "city", "income"]]
              return train, table
    hints:
      - First learn from `train` alone, namely the medians and the list of cities. Then apply that.
      - '`fillna` takes a Series with a value for each column.'
      - Compare the `city` column with each training city in turn, and store each result as a column.
    mistakes:
      - id: median-of-new-rows
        replace:
          train[numeric].median(): table[numeric].median()
        message: The gaps are filled with the medians of `table`, so a row's features depend on which
          other rows came with it.
      - id: mean-for-median
        replace:
          .median(): .mean()
        message: The gaps are filled with the mean, which one large income pulls upwards.
      - id: columns-of-new-rows
        replace:
          prepared = table[numeric]: prepared = table.drop(columns="city")
        message: The numeric columns are those of `table`, which may have more than `train`, or
          have them in another order.
      - id: cities-not-sorted
        replace:
          sorted(train: list(train
        message: The city columns are in the order in which the cities first appear, and not in
          alphabetical order.
      - id: cities-of-new-rows
        replace:
          sorted(train["city"]: sorted(table["city"]
        message: The city columns come from `table`, as they do with `pd.get_dummies(table)`, so they
          differ from those that the model was trained on.

  - id: tree
    title: A regression tree
    points: 3
    function: [grow_tree, tree_predict]
    statement: |
      A **tree** is either a leaf, which is a float, or a tuple `(feature, threshold, left, right)`
      of a column's index, a float and two trees. A row goes left if its value in that column is at
      most the threshold. `tree_predict(tree, X)` returns the leaf of each row of `X`, as an array.

      `grow_tree(X, r, depth)` fits targets `r` of shape $(n,)$ to `X` of shape $(n, d)$. Its
      thresholds lie midway between neighbouring distinct values of a column. With $S$ for a sum of
      targets and $n$ for a count, a split lowers the squared error by its **gain**:

      $$
      \frac{S_{\text{left}}^2}{n_{\text{left}}} + \frac{S_{\text{right}}^2}{n_{\text{right}}} - \frac{S^2}{n}
      $$

      Round each gain to 9 decimal places, and take the largest. Ties go to the first column, and
      then to the lowest threshold. Grow both sides with `depth - 1`. If `depth` is 0 or no gain is
      above 0, return a leaf with the mean of `r`.

      Sort a column once, and a running sum gives every $S_{\text{left}}$. You will need that speed.
    examples:
      - call: grow_tree(np.array([[1.0], [2.0], [4.0]]), np.array([1.0, 3.0, 8.0]), 1)
        note: At 1.5 the gain is $1 + 60.5 - 48$, and at 3 it is $8 + 64 - 48$.
      - call: tree_predict((0, 3.0, 2.0, 8.0), np.array([[3.0], [5.0]]))
        note: A value equal to the threshold goes left.
    tests:
      - name: distinct values
        sizes: [1, 3, 8, 40]
        generate: |
          def case(rng, size):
              return rng.normal(size=(size, 2)), rng.normal(size=size), 1 if size < 4 else 3
      - name: repeated values and tied gains
        sizes: [4, 12, 30]
        smallest: 3
        generate: |
          def case(rng, size):
              column = rng.permutation(np.arange(size) // 2) * 1.0
              X = np.column_stack([np.ones(size), column, -column])
              return X, rng.permutation(size) / 8, 2
      - name: equal targets
        call: grow_tree(np.array([[1.0], [2.0], [3.0]]), np.full(3, 0.1), 2)
      - name: a split that gains very little
        call: grow_tree(np.array([[1.0], [2.0]]), np.array([0.001, 0.002]), 1)
      - name: predicting
        sizes: [2, 9]
        call: tree_predict((1, 2.0, (0, 1.0, -1.5, 0.5), 4.0), X); tree_predict(0.25, X)
        generate: |
          def case(rng, size):
              return {"X": np.vstack([[1, 2], rng.integers(0, 4, (size, 2))]) * 1.0}
    hints:
      - Both functions are recursive, and both begin with the case of a leaf.
      - For a column, sort `r` by its values and take `np.cumsum`. No threshold lies between two
        equal values, so rule those places out.
      - Keep the best gain so far, and replace it only with one that is strictly larger.
    mistakes:
      - id: split-between-equal-values
        replace:
          ' * (values[:-1] != values[1:])': ' * np.where(values[:-1] == values[-1], 0, 1)'
        message: A place between two equal values is taken for a split, though no threshold can
          separate them.
      - id: split-between-equal-values
        replace:
          ' * (values[:-1] != values[1:])': ''
        message: A place between two equal values is taken for a split, though no threshold can
          separate them. That can leave a side with no rows, whose mean is `nan`.
      - id: threshold-at-value
        replace:
          float(values[at] + values[at + 1]) / 2: float(values[at])
        message: Each threshold is the last value on the left, and not the midpoint.

  - id: boost
    title: Boosting, with early stopping
    points: 3
    function: boost_trees
    statement: |
      The model's score $z$ starts at 0 for every row, and its probability is $\sigma(z)$. The log
      loss falls fastest in the direction $y - \sigma(z)$, so each round grows a tree on those
      targets, and adds `rate` times its predictions to $z$.

      Write `boost_trees(X, y, X_val, y_val, rate, depth, rounds, patience)`. After each round, note
      the mean log loss on the validation rows. Stop after `rounds` rounds, or as soon as `patience`
      rounds in a row have not set a new lowest loss. Both are at least 1.

      Return `(trees, losses)`: the trees up to and including the first round with the lowest loss,
      as `grow_tree` made them, and the losses of all the rounds that were run.
    examples:
      - call: |-
          X, y = np.array([[0.0], [1.0]]), np.array([0, 1])
          boost_trees(X, y, X, y, 2.0, 1, 1, 1)
        note: The targets are $\pm 0.5$, so the scores become $\pm 1$, and the loss is $\log(1 + e^{-1})$.
    tests:
      - name: a few rounds
        sizes: [4, 30]
        smallest: 3
        generate: |
          def case(rng, size):
              X, y = two_classes(rng, size)
              return X, y, X[::-1] + 0.013, y[::-1], 0.5, 1, 3, 5
      - name: stopping early
        sizes: [4, 20, 40]
        smallest: 3
        generate: |
          def case(rng, size):
              X, y = two_classes(rng, size)
              X_val, y_val = (X + 0.013, 1 - y) if size < 10 else two_classes(rng, size)
              return X, y, X_val, y_val, 3.0, 2, 12, 2
      - name: a loss that rises and falls again
        sizes: [6]
        smallest: 6
        generate: |
          def case(rng, size):
              X = np.arange(6.0)[:, None] + rng.integers(0, 50)
              return X, np.array([1, 1, 1, 0, 0, 1]), X, np.array([0, 1, 1, 0, 0, 1]), 3.0, 1, 9, 2
      - name: an equal loss is no new lowest
        sizes: [2]
        generate: |
          def case(rng, size):
              X, y = np.full((2, 1), rng.normal()), np.array([0, 1])
              return X, y, X, y, 1.0, 1, size + 2, size
    hints:
      - Keep two arrays of scores, one for the training rows and one for the validation rows.
      - The log loss of a score is `np.logaddexp(0, z) - y * z`.
      - After each round, find the best round so far, and count how many have passed since.
    mistakes:
      - id: all-trees-kept
        replace:
          trees[:kept]: trees
        message: The trees that came after the lowest loss are returned too.
      - id: tie-improves
        replace:
          int(np.argmin(losses)) + 1: len(losses) - int(np.argmin(losses[::-1]))
        message: A round that only equals the lowest loss is counted as a new lowest.
      - id: patience-not-renewed
        replace:
          len(trees) - kept ==: 'sum(losses[i] >= min(losses[:i]) for i in range(1, len(losses))) =='
        message: You count every round that set no new lowest loss. A new lowest should start the
          count again.
      - id: compared-with-last-round
        replace:
          len(trees) - kept == patience: len(trees) > patience and min(np.diff(losses)[-patience:]) >= 0
        message: Each loss is compared with that of the round before, and not with the lowest so far.
      - id: missing-sigmoid
        replace:
          y - 1 / (1 + np.exp(-z)): y - z
        message: The trees are fitted to the label minus the score, which boosts the squared error.
    plot:
      title: Boosting, and then overfitting
      x_label: round
      y_label: validation log loss
      caption: Deep trees soon fit the noise. Early stopping keeps the model from the lowest point.
      setup: |
        rng = np.random.default_rng(1)
        data = *two_classes(rng, 150), *two_classes(rng, 300)
      series:
        - label: depth 1
          x: np.arange(1, 41)
          y: boost_trees(*data, 1.0, 1, 40, 40)[1]
        - label: depth 4
          x: np.arange(1, 41)
          y: boost_trees(*data, 1.0, 4, 40, 40)[1]

  - id: threshold
    title: A threshold from costs
    points: 2
    function: cheapest_threshold
    statement: |
      A loan is refused when its probability `p` is at least a threshold. Refusing a loan with
      $y = 0$ costs `false_alarm_cost`, and granting one with $y = 1$ costs `miss_cost`. Both are
      whole numbers.

      Write `cheapest_threshold(p, y, false_alarm_cost, miss_cost)`. Among the values in `p`, and
      `np.inf` for refusing nobody, return the threshold with the lowest total cost. If several tie,
      return the highest.
    examples:
      - call: cheapest_threshold(np.array([0.2, 0.4, 0.7]), np.array([1, 0, 1]), 1, 5)
        note: The thresholds $\infty$, 0.7, 0.4 and 0.2 cost 10, 5, 6 and 1.
    tests:
      - name: unequal costs
        sizes: [4, 15, 60, 200]
        smallest: 2
        generate: |
          def case(rng, size):
              p = rng.choice(rng.uniform(0, 1, size), size)
              return p, (rng.random(size) < p).astype(int), 2, 7
      - name: the likeliest loan was repaid
        sizes: [3]
        smallest: 2
        generate: |
          def case(rng, size):
              p = np.sort(rng.uniform(0, 1, size))
              return p, (np.arange(size) == 0).astype(int), 9, 1
      - name: costs that tie
        sizes: [3, 5]
        smallest: 3
        generate: |
          def case(rng, size):
              return np.sort(rng.uniform(0, 1, size))[::-1], 1 - np.arange(size) % 2, 3, 3
      - name: a miss costs more than two false alarms
        call: cheapest_threshold(np.array([0.111, 0.222, 0.333, 0.444]), np.array([0, 1, 0, 0]), 3, 7)
    probes:
      - cheapest_threshold(np.array([0.2, 0.6]), np.array([0, 0]), 1, 1)
    hints:
      - The cost changes only where the threshold passes one of the probabilities.
      - For each candidate, count the false alarms and the misses.
      - Try the candidates from the highest down, and keep the first with the lowest cost.
    mistakes:
      - id: someone-always-refused
        replace:
          np.append(np.inf, np.unique(p)[::-1]): np.unique(p)[::-1]
        message: Refusing nobody is never considered.
      - id: lowest-of-a-tie
        replace:
          np.append(np.inf, np.unique(p)[::-1]): np.append(np.unique(p), np.inf)
        message: Among thresholds of equal cost, you return the lowest.

  - id: score
    title: New loans
    points: 4
    function: predict_defaults
    statement: |
      Write `predict_defaults(train, new)`. `train` is the table of 800 loans, and `new` has the same
      columns apart from `defaulted`. Return an array with the probability of default of each row of
      `new`. The features, the validation split and the settings are your choice.

      It is scored on 600 hidden loans. Predicting one probability for everyone gives a log loss of
      about 0.63. The credit rises in proportion from nothing at 0.58, and is full at 0.46.
    examples:
      - call: |-
          loans = pd.read_csv("data/loans.csv")
          np.shape(predict_defaults(loans, loans.drop(columns="defaulted").head(3)))
        note: One probability for each of three rows.
    tests:
      - name: the log loss on new loans
        sizes: [600]
        smallest: 600
        call: predict_defaults(pd.read_csv("data/loans.csv"), new)
        generate: |
          def case(rng, size):
              return {"new": pd.read_csv("data/new-loans.csv").drop(columns="defaulted")}
        check: |
          def check(got, expected, new):
              y = pd.read_csv("data/new-loans.csv")["defaulted"].to_numpy()
              p = np.clip(got, 1e-9, 1 - 1e-9)
              loss = -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))
              return (0.58 - loss) / (0.58 - 0.46)
    hints:
      - A validation loss near 0 is too good to be true. What did you find in the first part?
      - Drop the label and the leak, prepare both tables from the training rows, and hold some rows back.
      - Trees of depth 2 or 3 with a rate near 1 do well. Add up their predictions, and apply the sigmoid.

equivalent:
  - mutant: gains = np.round(scores - r.sum() ** 2 / len(r), 10) * (values[:-1] != values[1:])
    reason: The rounding only makes equal gains tie.
  - mutant: left = X[:, feature] < threshold
    reason: No training value equals a midpoint.
  - mutant: fit, check = np.split(np.arange(len(y)), [601])
    reason: &choice The settings are the learner's choice, and these are good enough too.
  - mutant: trees, _ = boost_trees(X[fit], y[fit], X[check], y[check], 1, 4, 40, 8)
    reason: *choice
  - mutant: trees, _ = boost_trees(X[fit], y[fit], X[check], y[check], 1, 3, 41, 8)
    reason: *choice
  - mutant: trees, _ = boost_trees(X[fit], y[fit], X[check], y[check], 1, 3, 40, 9)
    reason: *choice

explanation: |
  Boosting is gradient descent in which a step is a small tree, where it is usually a change to some
  weights. The tree is the closest that a few thresholds can come to the gradient.

  The leak shows why a validation set is not enough. It is cut from the same table, so it holds the
  same leak, and only asking when each value became known can find it.

in_libraries: |
  `DecisionTreeRegressor` in scikit-learn grows the same trees, but breaks ties at random.
  `GradientBoostingClassifier` starts from the log odds of the labels, where we start from 0, and
  rescales each leaf by a Newton step, so its scores differ from ours. `SimpleImputer` and
  `OneHotEncoder(handle_unknown="ignore")` prepare a table, though the encoder gives missing values
  a column of their own.

follow_ups:
  - question: If the probabilities were exactly right, which threshold would be cheapest?
    answer: With $a$ for a false alarm and $m$ for a miss, refusing costs $(1 - p)a$ on average and
      granting costs $pm$. They are equal at $p = a / (a + m)$.
  - question: Why do trees need no standardised features?
    answer: A split depends only on the order of a column's values, which shifting it or scaling it
      by a positive number does not change.
