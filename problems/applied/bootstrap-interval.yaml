title: A bootstrap confidence interval
difficulty: medium
topic: Uncertainty
module: Applied machine learning
track: Applied machine learning
order: 555
give_up: true

statement: |
  ## Goal

  Write `bootstrap_interval(data, statistic, resamples, confidence, rng)`, which says how much a
  number measured on one sample of data can be trusted.

  ## Background

  Another test set would give your model another score. The *bootstrap* estimates how different it
  might be, by drawing new test sets from the one that you have. The middle part of their scores
  is the *percentile interval*.

  ## Method

  1. Draw `rng.integers(0, n, size=(resamples, n))`, where `n` is `len(data)`. Each row holds the
     indices of one *resample*: `n` samples, drawn with replacement. Drawing one row at a time
     gives the same numbers. Draw nothing else from `rng`.
  2. Call `statistic` on each resample, one at a time.
  3. With $c$ as the `confidence`, take the quantiles of those values at $(1 - c)/2$ and
     $(1 + c)/2$. Interpolate linearly, as `np.quantile` does by default: the quantile $q$ lies at
     index $q \times (\text{resamples} - 1)$ of the sorted values.

  ## Inputs

  `data` is a float array of shape `(n,)` or `(n, d)`, with $n \ge 1$. `statistic` takes one array
  of that shape and returns one number; it has no `axis` argument. `resamples` is from 1 to 200,
  `confidence` is strictly between 0 and 1, and `rng` is a NumPy `Generator`.

  ## Return

  A tuple of two floats, `(low, high)`, not rounded.

  ## Edge cases

  - In a 2-D array, each row is one sample, such as two models' losses on the same input. Resample
    whole rows.
  - With one sample, or one resample, the two ends are equal.

function: bootstrap_interval

starter: |
  import numpy as np


  def bootstrap_interval(data, statistic, resamples, confidence, rng):
      """Return the low and high ends of the percentile bootstrap interval."""
      raise NotImplementedError

solution: |
  import numpy as np


  def bootstrap_interval(data, statistic, resamples, confidence, rng):
      n = len(data)
      draws = rng.integers(0, n, size=(resamples, n))
      values = [statistic(data[rows]) for rows in draws]
      tail = (1 - confidence) / 2
      low, high = np.quantile(values, [tail, 1 - tail])
      return float(low), float(high)

examples:
  - call: bootstrap_interval(np.array([0.0, 3.0, 9.0]), np.mean, 5, 0.5, np.random.default_rng(0))
    note: The first resample is 9, 3, 3. The five means are 5, 0, 0, 7 and 5. Once they are sorted,
      the quantiles at 0.25 and 0.75 are the second and the fourth.
  - call: |
      losses = np.array([[1.0, 2.0], [5.0, 6.0], [8.0, 9.0]])
      bootstrap_interval(losses, mean_gap, 20, 0.9, np.random.default_rng(1))
    note: '`mean_gap` is the mean of the second column minus the first. The gap is 1 in every row,
      so it is 1 in every resample.'

setup: |
  def mean_gap(rows):
      return np.mean(rows[:, 1] - rows[:, 0])

  def settings(rng, data):
      confidence = float(rng.choice([0.5, 0.8, 0.9, 0.95]))
      return dict(data=data, b=4 * len(data) + 2, c=confidence, seed=int(rng.integers(0, 10)))

tests:
  - name: the mean
    sizes: [1, 4, 12, 30]
    call: bootstrap_interval(data, np.mean, b, c, np.random.default_rng(seed))
    generate: |
      def case(rng, size):
          return settings(rng, rng.uniform(0, 9, size))
  - name: a statistic that is not a mean
    sizes: [5, 15]
    call: 'bootstrap_interval(data, lambda v: np.sqrt(v @ v), b, c, np.random.default_rng(seed))'
    generate: |
      def case(rng, size):
          return settings(rng, rng.uniform(-5, 5, size))
  - name: paired losses
    sizes: [3, 14]
    call: bootstrap_interval(data, mean_gap, b, c, np.random.default_rng(seed))
    generate: |
      def case(rng, size):
          return settings(rng, rng.uniform(0, 9, (size, 2)))
  - name: one resample
    sizes: [6]
    call: bootstrap_interval(data, np.median, 1, c, np.random.default_rng(seed))
    generate: |
      def case(rng, size):
          return settings(rng, rng.uniform(0, 9, size))

hints:
  - The interval describes how the statistic varies between resamples, not how the data vary.
  - Indexing `data` with one row of drawn indices gives a resample, whether `data` is 1-D or 2-D.
  - Collect the statistic of each resample. Leave half of what the confidence excludes in each
    tail, and read off the two quantiles.

mistakes:
  - id: tails-not-halved
    replace:
      (1 - confidence) / 2: 1 - confidence
    message: You leave out the whole of `1 - confidence` at each end, which is twice too much.
    hints:
      - How much lies between the quantiles at 0.05 and 0.95?
      - Share what is left out between the two tails.
  - id: percent-for-share
    replace:
      np.quantile: np.percentile
    message: Both ends lie in the lowest 1% of the values, as when `np.percentile` is given shares.
    hints:
      - '`np.percentile` takes numbers from 0 to 100, and `np.quantile` from 0 to 1.'
  - id: without-replacement
    replace:
      data[rows]: data
    message: Both ends are the statistic of the original data, as if every resample held each sample
      exactly once.
    hints:
      - Does shuffling the data change its mean?
      - Draw with replacement, and call the statistic on the resample.
  - id: statistic-ignored
    replace:
      statistic(data[rows]): np.mean(data[rows])
    message: You take the mean of each resample, whatever `statistic` is.
    hints:
      - Call the function that you were given.
  - id: normal-interval
    replace:
      np.quantile(values, [tail, 1 - tail]):
        np.mean(values) + np.std(values) * np.array([-1.96, 1.96])
    message: Your ends are 1.96 standard deviations from the values' mean, whatever the confidence.
    hints:
      - The percentile interval assumes no bell curve. Read its ends from the sorted values.
  - id: basic-interval
    replace:
      np.quantile(values, [tail, 1 - tail]):
        2 * statistic(data) - np.quantile(values, [1 - tail, tail])
    message: Your interval is reflected about the statistic of the data. That is SciPy's
      `method="basic"`, and not the percentile interval.
    hints:
      - Return the two quantiles as they are.
  - id: last-sample-never-drawn
    replace:
      integers(0, n,: integers(0, n - 1,
    message: Your resamples never hold the last sample.
    hints:
      - Can `rng.integers(0, 2)` give 2?
      - The upper limit is already left out, so pass `n` itself.

alternatives:
  - |
    import numpy as np

    def bootstrap_interval(data, statistic, resamples, confidence, rng):
        values = [statistic(rng.choice(data, len(data))) for _ in range(resamples)]
        return np.percentile(values, [50 - 50 * confidence, 50 + 50 * confidence])
  - |
    def bootstrap_interval(data, statistic, resamples, confidence, rng):
        n = len(data)
        values = sorted(statistic(data[rng.integers(n, size=n)]) for _ in range(resamples))

        def quantile(q):
            i, part = divmod(q * (resamples - 1), 1)
            below, above = values[int(i)], values[min(int(i) + 1, resamples - 1)]
            return below + part * (above - below)

        return quantile((1 - confidence) / 2), quantile((1 + confidence) / 2)

symbols:
  - name: n
    domain: count

steps:
  - id: left-out
    title: How much a resample leaves out
    prompt: A resample is $n$ independent draws from $n$ equally likely samples. What is the
      probability that one given sample is never drawn?
    answer: (1 - 1/n)^n
    hints:
      - Find the probability that one draw misses it. All the draws must miss.
    mistakes:
      - id: one-draw
        answer: 1 - 1/n
        message: That is the probability that one draw misses the sample. There are $n$ draws.

explanation: |
  The data stand in for the population that they came from, so drawing from the data imitates
  collecting them again. Each resample has `n` samples, because the spread of a statistic depends
  on the sample size. For large `n`, a resample leaves out about $1/e$, or 37%, of the samples, and
  repeats others.

  To compare two models, resample the same rows for both and measure the difference. An input that
  is hard for both then cancels out.

in_libraries: |
  `scipy.stats.bootstrap((data,), statistic, method="percentile")` computes this interval. Its
  default method is `"BCa"`, which corrects for bias and skew, and gives different ends. Given
  several arrays, it resamples them separately unless you pass `paired=True`.

follow_ups:
  - question: Do more resamples make the interval narrower?
    answer: No. They only make its ends depend less on the seed. More data makes it narrower; for a
      mean, four times as much about halves the width.
  - question: Your test set has 50 scans from each of 10 patients. What should you resample?
    answer: The patients, each with all their scans. One patient's scans are alike, so treating
      them as 500 independent samples gives an interval that is too narrow.
