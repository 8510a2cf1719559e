title: Scaled ridge
function: ridge_predict
statement: Standardise with the training set's statistics, fit Ridge with `alpha`, and return predictions for `X_test`.
packages: [sklearn]
solution: |
  from sklearn.linear_model import Ridge
  from sklearn.preprocessing import StandardScaler
  def ridge_predict(X_train, y_train, X_test, alpha):
      scaler = StandardScaler().fit(X_train)
      model = Ridge(alpha=alpha).fit(scaler.transform(X_train), y_train)
      return model.predict(scaler.transform(X_test))
examples:
  - call: ridge_predict(np.array([[1.0, 2.0], [2.0, 0.0], [4.0, 5.0]]), np.array([1.0, 2.0, 5.0]), np.array([[0.0, 1.0], [3.0, 3.0]]), 0.5)
tests:
  - name: random data
    smallest: 2
    generate: |
      def case(rng, size):
          return rng.normal(size=(size, 2)), rng.normal(size=size), rng.normal(size=(3, 2)), float(rng.uniform(0.1, 3))
