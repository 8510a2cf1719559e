import pytest

from tests.libraries.samples import result_of, value_of

DATA = "X = np.random.default_rng(0).normal(size=(60, 3)); y = (X[:, 0] > 0) * 1\n"


@pytest.mark.parametrize(
    "source",
    [
        "from sklearn.cluster import KMeans; KMeans(3).fit(X).inertia_",
        "from sklearn.ensemble import RandomForestClassifier as F; F(3, n_jobs=-1).fit(X, y)",
        "from sklearn.ensemble import HistGradientBoostingClassifier as B; B(max_iter=2).fit(X, y)",
        "from sklearn import model_selection as m, svm\n"
        "m.cross_val_score(svm.SVC(), X, y, n_jobs=2)",
        "from sklearn.neighbors import KNeighborsClassifier as K\n"
        "K(algorithm='brute').fit(X, y).predict(X)",
        "from sklearn import pipeline, decomposition as d, linear_model as m\n"
        "print(pipeline.make_pipeline(d.PCA(2), m.LogisticRegression()).fit(X, y))",
        "from sklearn.metrics import classification_report; classification_report(y, y)",
        "from sklearn import datasets; datasets.load_iris().data; datasets.load_diabetes().data",
        "import scipy.stats; scipy.stats.norm.cdf(0)",
    ],
)
def test_what_courses_use_works(grader, source):
    assert result_of(grader, ["sklearn"], DATA + source).failure is None


def test_a_model_is_fitted_to_a_table(grader):
    source = (
        "from sklearn import compose, linear_model, model_selection, pipeline, preprocessing\n"
        "table = pd.DataFrame({'a': range(9), 'b': ['x'] * 9})\n"
        "X, _, y, _ = model_selection.train_test_split(table, 2 * table.a + 1)\n"
        "encode = preprocessing.OneHotEncoder(), ['b']\n"
        "columns = compose.make_column_transformer(encode, remainder='passthrough')\n"
        "pipeline.make_pipeline(columns, linear_model.LinearRegression()).fit(X, y)[-1].coef_[1:]"
    )
    assert value_of(grader, ["pandas", "sklearn"], source) == pytest.approx([2])


@pytest.mark.parametrize(
    "source",
    [
        "tree.plot_tree(model, filled=True, ax=plt.gca())",
        "metrics.ConfusionMatrixDisplay.from_estimator(model, X, y).ax_.set_title('a')",
        "metrics.ConfusionMatrixDisplay(np.eye(2)).plot(cmap=plt.cm.Blues).figure_.show()",
        "assert metrics.RocCurveDisplay.from_estimator(model, X, y).roc_auc == 1",
        "metrics.PrecisionRecallDisplay.from_predictions(y, y)",
        "metrics.PredictionErrorDisplay.from_predictions(y, y)",
        "inspection.DecisionBoundaryDisplay.from_estimator(model.fit(X[:, :2], y), X[:, :2])",
        "inspection.PartialDependenceDisplay.from_estimator(model, X, [0], grid_resolution=3)",
        "calibration.CalibrationDisplay.from_estimator(model, X, y)",
        "model_selection.LearningCurveDisplay.from_estimator(model, X, y, cv=2)",
    ],
)
def test_its_plots_draw_nothing(grader, source):
    imports = (
        "import matplotlib.pyplot as plt\n"
        "from sklearn import calibration, inspection, metrics, model_selection, tree\n"
    )
    fit = "model = tree.DecisionTreeClassifier().fit(X, y)\n"
    assert result_of(grader, ["sklearn"], imports + DATA + fit + source).failure is None
