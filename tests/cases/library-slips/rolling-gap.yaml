title: Rolling gap
function: rolling_gap
statement: Forward-fill `s`. Return each value minus the mean of the up to `w` values before it, with the same index. The first is NaN.
packages: [pandas]
solution: |
  def rolling_gap(s, w):
      filled = s.ffill()
      past = filled.shift(1).rolling(w, min_periods=1).mean()
      return filled - past
examples:
  - call: 'rolling_gap(pd.Series([1.0, 3.0, np.nan, 8.0, 2.0], index=pd.date_range("2024-01-01", periods=5)), 2)'
tests:
  - name: random series
    smallest: 2
    generate: |
      def case(rng, size):
          v = rng.normal(size=size)
          v[1:][rng.random(size - 1) < 0.2] = np.nan
          return pd.Series(v, index=pd.date_range("2024-03-01", periods=size)), int(rng.integers(2, 5))
