import numpy as np
import xgboost
from harness import inputs, reply, timed

given = inputs()
options = given["options"]
features = given["features"].reshape(-1, given["columns"]).astype(np.float32)
parameters = {
    "tree_method": "hist",
    "nthread": 1,
    "max_depth": options["maxDepth"],
    "eta": options["learningRate"],
    "min_child_weight": options["minChildWeight"],
}


def fit():
    rows = xgboost.QuantileDMatrix(features, given["labels"], nthread=1)
    return xgboost.train(parameters, rows, options["trees"])


peer, model = timed("xgboost-cpu", fit)
reply(peer=peer, predictions=model.inplace_predict(given["test"].reshape(-1, given["columns"])))
