title: Ridge regression
statement: Fit scikit-learn's `Ridge` with its defaults, and return its coefficients.
packages: [sklearn]
function: coefficients
solution: |
  from sklearn.linear_model import Ridge

  def coefficients(x, y):
      return Ridge().fit(x, y).coef_
examples:
  - call: coefficients(np.eye(2), np.array([1.0, -1.0]))
tests:
  - name: random data
    generate: |
      def case(rng, size):
          return {"x": rng.normal(size=(size + 2, 3)), "y": rng.normal(size=size + 2)}
    call: coefficients(x, y)
