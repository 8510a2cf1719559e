"""What the tests of pages type, with and without a browser."""

PROBLEM = "/problems/log-loss"

RIGHT = """\
import numpy as np


def log_loss(y_true, y_pred):
    y = np.array(y_true, dtype=float)
    q = np.clip(y_pred, 1e-12, 1 - 1e-12)
    costs = -y * np.log(q) - (1 - y) * np.log(1 - q)
    return costs.mean()
"""
SUMS = RIGHT.replace(".mean()", ".sum()")
ONE_TERM = RIGHT.replace(" - (1 - y) * np.log(1 - q)", "")
NAN_ABOVE_HALF = RIGHT.replace("np.log(1 - q)", "np.log(1 - 2 * q)")
RAISES_ON_LINE_6 = RIGHT.replace("np.clip(y_pred,", "np.clip(1 - y_pred,")

MARKUP = '</textarea></pre><img id="planted" src="/planted"> $x$'
PRINTS_AND_RAISES_MARKUP = f"""\
def log_loss(y_true, y_pred):
    print('{MARKUP}')
    raise ValueError('{MARKUP}')
"""
RETURNS_MARKUP = f"def log_loss(y_true, y_pred):\n    return '{MARKUP}'\n"

DERIVATION = {
    "likelihood": "prod(p_i^y_i * (1 - p_i)^(1 - y_i))",
    "log-likelihood": r"\sum_{i=1}^n y_i \log p_i + (1 - y_i) \log(1 - p_i)",
    "loss": "-np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))",
}
WRONG_LIKELIHOOD = "sum(p_i^y_i * (1 - p_i)^(1 - y_i))"
