"""The fastest of statsmodels' exact likelihood methods."""

import warnings

from harness import inputs, reply, timed
from statsmodels.tsa.arima.model import ARIMA

warnings.simplefilter("ignore")
given = inputs()
order = [given["order"][name] for name in "pdq"]


def fit(method, concentrate):
    model = ARIMA(given["values"], order=order, concentrate_scale=concentrate)
    fitted = model.fit(method=method, cov_type="none", low_memory=True)
    return [*fitted.arparams, *fitted.maparams, *fitted.forecast(given["steps"])]


ways = [("statespace", True), ("innovations_mle", False)]
peer, answer = min((timed("statsmodels", lambda: fit(*way)) for way in ways), key=lambda run: run[0]["seconds"])
reply(peer=peer, answer=answer)
