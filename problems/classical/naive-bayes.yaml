title: Naive Bayes for word counts
difficulty: medium
topic: Classification
module: Learning from tables
track: Classical models
order: 508
give_up: true

statement: |
  ## Goal

  Write `naive_bayes(X, y, queries, alpha)`, which learns how often each class of document uses each
  word, and gives the probability of each class for new documents.

  | Symbol | In code | Shape | Meaning |
  | --- | --- | --- | --- |
  | $X$ | `X` | $(n, d)$ | How many times each training document uses each of $d$ words |
  | $y$ | `y` | $(n,)$ | The documents' classes, from 0 to $k - 1$ |
  | $q$ | a row of `queries` | `queries` is $(m, d)$ | The word counts of a new document |
  | $\alpha$ | `alpha` | number | The smoothing count, greater than 0 |
  | $n_c$ | | integer | How many training documents are in class $c$ |
  | $N_{cj}$ | | integer | The total count of word $j$ in those documents |

  ## Background

  Imagine that a document is written by choosing a class, and then drawing each word independently
  from that class's own distribution. The independence is the naive part. Bayes' rule runs the story
  backwards, from the words to the class.

  A word that a class never used in training would have probability 0, and would rule the class out
  by itself. **Smoothing** prevents that by adding $\alpha$ to every word's count in every class.

  ## The formula

  The prior of a class, which is not smoothed, and its probability for each word are

  $$
  \pi_c = \frac{n_c}{n}, \qquad
  \theta_{cj} = \frac{N_{cj} + \alpha}{\sum_{l=1}^{d} (N_{cl} + \alpha)}
  $$

  A new document gives each class a score, and the scores are scaled to add up to 1:

  $$
  s_c = \pi_c \prod_{j=1}^{d} \theta_{cj}^{\,q_j}, \qquad
  P(c \mid q) = \frac{s_c}{s_0 + \dots + s_{k-1}}
  $$

  ## Inputs

  `X`, `y` and `queries` are integer arrays. There are at least two classes, and each appears in
  `y`.

  ## Return

  A float array of shape $(m, k)$, with $P(c \mid q)$ for each query in column $c$.

  ## Edge cases

  - A query may have thousands of words. Every $s_c$ is then too small for a float to hold, but the
    probabilities must still be right.
  - A query may have no words, and its probabilities are then the priors.

function: naive_bayes

starter: |
  import numpy as np


  def naive_bayes(X, y, queries, alpha):
      """Return the probability of each class for each query, with shape (m, k)."""
      raise NotImplementedError

solution: |
  import numpy as np


  def naive_bayes(X, y, queries, alpha):
      classes = np.unique(y)
      priors = np.array([np.mean(y == c) for c in classes])
      counts = np.array([X[y == c].sum(axis=0) for c in classes])
      smoothed = counts + alpha
      theta = smoothed / smoothed.sum(axis=1, keepdims=True)
      log_scores = np.log(priors) + queries @ np.log(theta).T
      scores = np.exp(log_scores - log_scores.max(axis=1, keepdims=True))
      return scores / scores.sum(axis=1, keepdims=True)

setup: |
  def documents(rng, size):
      k, d = (2, 2) if size < 5 else (3, 4) if size < 20 else (4, 9)
      y = rng.permutation([*range(k), *rng.integers(0, k, size - k)])
      return rng.integers(1, 5, (size, d)), y

examples:
  - call: naive_bayes(np.array([[2, 0], [0, 2]]), np.array([0, 1]), np.array([[2, 0], [1, 1]]), 1.0)
    note: The word probabilities are $(3/4, 1/4)$ for class 0 and $(1/4, 3/4)$ for class 1. The
      first query scores $9/32$ and $1/32$, and the second scores $3/32$ for both.
  - call: naive_bayes(np.array([[1, 0], [1, 0], [1, 1]]), np.array([0, 0, 1]),
      np.array([[0, 1]]), 2.0)
    note: Class 0 has never used the second word, but scores $2/3 \times 2/6 = 2/9$. Class 1 scores
      $1/3 \times 3/6 = 1/6$. Scaling gives $4/7$ and $3/7$.

tests:
  - name: short documents
    sizes: [3, 8, 15, 50]
    smallest: 2
    generate: |
      def case(rng, size):
          X, y = documents(rng, size)
          queries = rng.integers(0, 4, (1 if size < 4 else 5, X.shape[1]))
          return X, y, queries, float(rng.choice([0.5, 1.0, 2.0]))
  - name: a word that one class never used
    sizes: [4, 12]
    smallest: 2
    generate: |
      def case(rng, size):
          X, y = documents(rng, size)
          X[y == 0, 0] = 0
          return X, y, rng.integers(1, 3, (2, X.shape[1])), float(rng.uniform(0.1, 0.9))
  - name: a query with no words
    sizes: [7]
    smallest: 3
    generate: |
      def case(rng, size):
          X, y = documents(rng, size)
          return X, y, np.zeros((1, X.shape[1]), dtype=int), 1.0
  - name: a very long query that strongly favours one class
    sizes: [5]
    smallest: 2
    generate: |
      def case(rng, size):
          X, y = documents(rng, size)
          X[y == 0, 0] = 0
          queries = np.zeros((1, X.shape[1]), dtype=int)
          queries[0, 0] = rng.integers(5000, 9000)
          return X, y, queries, 0.1
  - name: a very long query beside a short one
    sizes: [6, 40]
    smallest: 2
    generate: |
      def case(rng, size):
          X, y = documents(rng, size)
          queries = rng.integers(1, 4, (2, X.shape[1]))
          queries[0] += 1000
          return X, y, queries, 1.0

hints:
  - Training is only counting. The care is needed in prediction, where a long product of small
    numbers is safer as a sum of logarithms.
  - In logarithms the counts $q_j$ become multipliers, so all the scores are one matrix product plus
    the priors. Adding the same number to all of a query's log scores does not change its result.
  - Total the word counts for each class, smooth them and scale each class's row to add up to 1.
    Form the log scores, subtract each query's largest, exponentiate and scale again.

mistakes:
  - id: missing-prior
    replace:
      'np.log(priors) + ': ''
    message: The words are weighed correctly, but every class is treated as equally common.
    hints:
      - What should a query with no words give, if nine documents in ten are in class 0?
      - Your scores are likelihoods, with no prior.
      - Include each class's share of the training documents in its score.
  - id: smoothed-once
    replace:
      smoothed.sum(axis=1, keepdims=True): (counts.sum(axis=1, keepdims=True) + alpha)
    message: Each word's count gains $\alpha$, but each class's total gains it only once.
    hints:
      - Do one class's word probabilities add up to 1?
      - Adding $\alpha$ to each of $d$ counts adds more than $\alpha$ to their total.
      - Divide by the total of the smoothed counts.
  - id: total-not-smoothed
    replace:
      smoothed.sum(axis=1: counts.sum(axis=1
    message: Each word's count gains $\alpha$, but is divided by the total from before smoothing.
    hints:
      - Do one class's word probabilities add up to 1?
      - The imaginary words are in the numerators and missing from the denominator.
      - Smooth first, and take the totals afterwards.
  - id: alpha-ignored
    replace:
      counts + alpha: counts + 1
    message: Your results are those for a smoothing count of 1, whatever `alpha` is.
    hints:
      - Where does your code use `alpha`?
      - Adding one is the best-known kind of smoothing, but here the amount is an argument.
      - Use it in both the counts and their totals.
  - id: underflow
    replace:
      np.exp(log_scores - log_scores.max(axis=1, keepdims=True)): np.exp(log_scores)
    message: Short queries work, but for a long one every score becomes 0 before it is scaled.
    hints:
      - What is `0.5 ** 2000` in floating point?
      - The scores are too small to hold, although their ratios are ordinary numbers.
      - Work with log scores, and subtract each query's largest before you exponentiate.
  - id: global-max
    replace:
      log_scores.max(axis=1, keepdims=True): log_scores.max()
    message: A long query's scores all become 0 when a short query is in the same batch.
    hints:
      - How do the log scores of a long query compare with those of a short one?
      - One shift is used for all the rows, and it is far too small for the long query.
      - Shift each row by its own largest value.
  - id: repeats-ignored
    replace:
      queries @: (queries > 0) @
    message: A word counts once in a query, however many times it appears there.
    hints:
      - Should ten uses of a word be stronger evidence than one?
      - Each word's probability has its count as an exponent, and that exponent is missing.
      - Multiply each log probability by the word's count.
  - id: prior-not-logged
    replace:
      np.log(priors): priors
    message: The priors have too little effect. Are they added to log scores without a log of their
      own?
    hints:
      - What is the logarithm of $\pi_c$ times a product?
      - A probability and a log probability cannot be added together.
      - Take the logarithm of every factor in the score.

alternatives:
  - |
    import math

    def naive_bayes(X, y, queries, alpha):
        result = []
        for query in queries:
            logs = []
            for c in range(max(y) + 1):
                rows = X[y == c]
                total = rows.sum() + alpha * len(query)
                words = (q * math.log((n + alpha) / total) for q, n in zip(query, rows.sum(0)))
                logs.append(math.log(len(rows) / len(X)) + sum(words))
            scores = [math.exp(each - max(logs)) for each in logs]
            result.append([score / sum(scores) for score in scores])
        return result
  - |
    import numpy as np

    def naive_bayes(X, y, queries, alpha):
        members = np.eye(y.max() + 1)[y]
        counts = X.T @ members + alpha
        joint = queries @ (np.log(counts) - np.log(counts.sum(0))) + np.log(members.sum(0))
        return np.exp(joint - np.logaddexp.reduce(joint, axis=1)[:, None])

equivalent:
  - mutant: priors = np.array([np.sum(y == c) for c in classes])
    reason: Every class's score gains the same factor, which the final scaling removes.
  - mutant: theta = smoothed / smoothed.mean(axis=1, keepdims=True)
    reason: Every class's score gains the same factor, which the final scaling removes.

explanation: |
  In logarithms the score is

  $$
  \log s_c = \log \pi_c + \sum_{j=1}^{d} q_j \log \theta_{cj}
  $$

  which is linear in the word counts, and the probabilities are the softmax of these log scores. So
  naive Bayes has the same form as softmax regression, but finds its weights by counting, in one
  pass over the data.

  Words are not really independent. The model counts "New" and "York" as two pieces of evidence, so
  its probabilities are usually far too close to 0 and 1, even when it picks the right class.

in_libraries: |
  scikit-learn's `MultinomialNB(alpha=alpha).fit(X, y).predict_proba(queries)` gives the same
  probabilities, and keeps $\log \theta$ in `feature_log_prob_`. With `fit_prior=False` it treats
  the classes as equally common.

follow_ups:
  - question: >-
      What do the predictions approach as $\alpha$ grows very large?
    answer: >-
      The priors. Every $\theta_{cj}$ tends to $1 / d$, so the words no longer favour any class.
  - question: >-
      What happens to the probabilities if every column is duplicated?
    answer: >-
      Each $\theta_{cj}$ is halved in every class, which cancels, but each word now counts twice.
      The likelihoods are squared while the priors are not, so the model is usually more confident
      with no new evidence.

symbols:
  - name: d
    domain: count
  - name: q
    indexed: d
    domain: positive
  - name: \theta
    indexed: d
    domain: probability
  - name: r
    domain: probability

steps:
  - id: log-score
    title: The log score
    prompt: A class has prior $r$ and word probabilities $\theta_j$, so its score is
      $r \prod_j \theta_j^{q_j}$. Take the logarithm, leaving no product or power inside a log.
    answer: log(r) + sum(q_j * log(theta_j))
    form: logs-expanded
    hints:
      - The log of a product is a sum of logs.
      - The prior is one factor, and each word is another.
      - Bring each exponent down in front of its log.
    mistakes:
      - id: missing-prior
        answer: sum(q_j * log(theta_j))
        message: The words are right, but the prior has gone.
      - id: prior-not-logged
        answer: r + sum(q_j * log(theta_j))
        message: The prior is a factor of the score, so it passes through the logarithm too.

plot:
  title: Evidence from one repeated word
  x_label: times that the word appears
  y_label: probability of class 1
  caption: Only class 1 used the word in training. With little smoothing one appearance is nearly
    decisive, and with more the evidence builds up slowly.
  setup: |
    def belief(alpha):
        X, y = np.array([[0, 5], [0, 5], [0, 5], [2, 8]]), np.array([0, 0, 0, 1])
        queries = np.column_stack([np.arange(9), np.zeros(9, dtype=int)])
        return np.asarray(naive_bayes(X, y, queries, alpha))[:, 1]
  series:
    - {label: alpha 0.1, x: np.arange(9), y: belief(0.1)}
    - {label: alpha 1, x: np.arange(9), y: belief(1.0)}
    - {label: alpha 10, x: np.arange(9), y: belief(10.0)}
