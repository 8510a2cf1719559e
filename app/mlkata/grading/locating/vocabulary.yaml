# The names that the search knows, for any code and then for each package that a problem may list.
#
#     confused   Families of names that are taken for one another, as a function, an attribute or
#                a string: `.mean()` for `.sum()`, and "mean" for "sum".
#     options    Arguments that may be left out, under the functions that take them. `{size}` is
#                tried with each size, and `{unused}` with each parameter that is never read.
#     calls      Methods that are called for their effect, and may be left out. `{array}` is tried
#                with each array.
#     homes      The module from which each class is imported.

any:
  confused: >
    sum mean max min prod cumsum ; mean median ; std var ; max min ; maximum minimum ; max maximum ;
    min minimum ; argmax argmin ; argmax max ; argmin min ; sort argsort ; any all ; len sum ;
    log log2 log10 log1p exp ; exp expm1 ; sqrt square abs ; tanh sigmoid relu ; sin cos ;
    floor ceil round trunc ; zeros ones empty ; zeros_like ones_like ; cumsum cumprod ;
    hstack vstack column_stack stack concatenate ; dot outer multiply matmul ; tril triu ;
    repeat tile ; eig eigh ; inv pinv ; quantile percentile ; split array_split ; int float round ;
    append extend add ; remove pop discard ; sorted reversed list tuple set ; index count ;
    keys values items ; upper lower ; normal uniform ; randn rand ; asarray array ;
    softmax log_softmax ; reshape transpose ; view permute ; detach clone ; train eval ;
    nanmean mean ; nansum sum ; size count ; logical_and logical_or ; left right
  options:
    sum mean max min std var prod any all norm median average logsumexp amax amin:
      - axis=0
      - axis=1
      - axis=-1
      - keepdims=True
      - axis=1, keepdims=True
      - axis=-1, keepdims=True
    sum mean max min std var: ["axis=(1, 2)", "axis=(0, 1)", "axis=(-2, -1)"]
    argmax argmin sort argsort cumsum cumprod concatenate stack flip diff repeat:
      [axis=0, axis=1, axis=-1]
    std var cov: [ddof=1, ddof=0]
    cov corrcoef: [rowvar=False]
    argsort: [kind="stable"]
    sort sorted: [reverse=True]
    sort sorted max min: ["key=lambda item: item[0]", "key=lambda item: item[1]"]
    searchsorted: [side="right"]
    array asarray zeros_like ones_like empty_like full full_like: [dtype=float]
    bincount: ["minlength={size}", "minlength={size} ** 2"]
    tril triu: [k=1, k=-1]
    svd: [full_matrices=False]

pandas:
  confused: >
    sum mean median count size nunique min max std ; first last min max ; head tail ;
    nlargest nsmallest ; idxmax idxmin ; idxmax argmax max ; idxmin argmin min ;
    isna notna ; isnull notnull ; ffill bfill interpolate dropna ; loc iloc ; at iat ;
    left right inner outer ; left right both neither ; index columns ; sort_values sort_index ;
    agg transform apply ; map apply replace ; unique nunique value_counts ; cut qcut ;
    shift diff pct_change ; cumsum cummax cummin cumcount ; rolling expanding ewm ; where mask ;
    stack unstack ; pivot pivot_table ; merge join ; duplicated drop_duplicates ;
    average min max dense first ; year quarter month day dayofweek dayofyear hour ; D W M Q Y ;
    ME MS ; lower upper title capitalize ; strip lstrip rstrip ; contains startswith endswith
  options:
    reset_index: [drop=True]
    merge join: [how="left", how="inner", how="outer", how="right"]
    groupby: [as_index=False, dropna=False, sort=False, observed=False]
    sort_values sort_index rank: [ascending=False]
    sort_values: [kind="stable"]
    sort_values concat drop_duplicates dropna explode: [ignore_index=True]
    rename drop concat apply dropna div sub mul add idxmax idxmin: [axis=1, axis=0]
    rank: [method="min", method="dense", method="first", pct=True]
    rolling: [min_periods=1, center=True, closed="left"]
    ewm: [adjust=False]
    value_counts crosstab: [normalize=True, dropna=False]
    drop_duplicates duplicated: [keep="last", keep=False]
    pivot_table unstack reindex add sub shift: [fill_value=0]
    pivot_table: [aggfunc="sum", aggfunc="count"]
    cut: [right=False, include_lowest=True]
    contains: [case=False, na=False, regex=False]
    to_numeric to_datetime: [errors="coerce"]
    get_dummies: [drop_first=True, dtype=int]

sklearn:
  confused: >
    fit transform fit_transform inverse_transform ; fit predict fit_predict ; predict transform ;
    predict predict_proba decision_function ; coef_ intercept_ ; labels_ cluster_centers_ inertia_ ;
    explained_variance_ explained_variance_ratio_ singular_values_ ; macro micro weighted binary ;
    mean median most_frequent ; uniform distance ; gini entropy ; l1 l2 ; linear rbf poly ;
    StandardScaler MinMaxScaler RobustScaler Normalizer ; OneHotEncoder OrdinalEncoder ;
    LinearRegression LogisticRegression Ridge Lasso ; KFold StratifiedKFold ;
    KNeighborsClassifier KNeighborsRegressor ; DecisionTreeClassifier DecisionTreeRegressor ;
    accuracy_score precision_score recall_score f1_score roc_auc_score ;
    mean_squared_error mean_absolute_error r2_score ; accuracy precision recall f1 roc_auc ;
    neg_mean_squared_error neg_mean_absolute_error r2
  options:
    precision_score recall_score f1_score: [average="macro", average="weighted", zero_division=0]
    KFold StratifiedKFold train_test_split: [shuffle=True, shuffle=False]
    train_test_split: ["stratify={array}", "test_size={unused}"]
    cross_val_score cross_val_predict GridSearchCV: ["cv={unused}"]
    KFold StratifiedKFold train_test_split KMeans DecisionTreeClassifier DecisionTreeRegressor:
      ["random_state={unused}"]
    RandomForestClassifier RandomForestRegressor: ["random_state={unused}", "max_depth={unused}"]
    DecisionTreeClassifier DecisionTreeRegressor: ["max_depth={unused}"]
    LogisticRegression SVC LinearSVC: ["C={unused}"]
    LinearRegression Ridge Lasso LogisticRegression: [fit_intercept=False]
    PolynomialFeatures: [include_bias=False]
    OneHotEncoder: [handle_unknown="ignore", sparse_output=False]
    SimpleImputer: [strategy="median", strategy="most_frequent"]
  calls: ["fit({array})", "fit({array}, {array})"]
  homes:
    sklearn.preprocessing: >
      StandardScaler MinMaxScaler RobustScaler Normalizer OneHotEncoder OrdinalEncoder
    sklearn.linear_model: LinearRegression LogisticRegression Ridge Lasso
    sklearn.model_selection: KFold StratifiedKFold
    sklearn.neighbors: KNeighborsClassifier KNeighborsRegressor
    sklearn.tree: DecisionTreeClassifier DecisionTreeRegressor
    sklearn.metrics: >
      accuracy_score precision_score recall_score f1_score roc_auc_score mean_squared_error
      mean_absolute_error r2_score

torch:
  confused: >
    relu gelu silu elu leaky_relu softplus tanh sigmoid ; sigmoid softmax ; sqrt rsqrt ;
    ReLU GELU SiLU ELU LeakyReLU Tanh Sigmoid ; Softmax LogSoftmax ; SGD Adam AdamW RMSprop ;
    mse_loss l1_loss smooth_l1_loss ; MSELoss L1Loss ; cross_entropy nll_loss ;
    CrossEntropyLoss NLLLoss ; binary_cross_entropy binary_cross_entropy_with_logits ;
    BCELoss BCEWithLogitsLoss ; BatchNorm1d LayerNorm ; MaxPool2d AvgPool2d ; cat stack ;
    max_pool2d avg_pool2d ; squeeze unsqueeze ; view reshape ; float long ; mean sum none ;
    values indices ; weight bias ; no_grad enable_grad
  options:
    softmax log_softmax cat: [dim=0, dim=1, dim=-1]
    squeeze: [dim=-1, dim=1, dim=0]
    flatten: [start_dim=1]
    SGD Adam AdamW RMSprop: ["lr={unused}", "momentum={unused}", "weight_decay={unused}"]
    mse_loss l1_loss cross_entropy nll_loss MSELoss CrossEntropyLoss:
      [reduction="sum", reduction="none"]
    Linear Conv1d Conv2d: [bias=False]
    Conv1d Conv2d conv1d conv2d: [padding=1, "padding={unused}", "stride={unused}"]
    tensor zeros ones randn: [requires_grad=True]
    dropout: [training=self.training]
    sort argsort: [descending=True]
  calls: [eval(), train(), backward()]
