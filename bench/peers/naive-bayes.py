import numpy as np
import sklearn
from harness import inputs, reply, timed
from sklearn.naive_bayes import GaussianNB

sklearn.set_config(assume_finite=True, skip_parameter_validation=True)
given = inputs()
labels = np.array(given["labels"])
samples = given["samples"].reshape(labels.shape[1], -1)
today = given["today"][None, :]

fit, models = timed("scikit-learn", lambda: [GaussianNB().fit(samples, own) for own in labels])
predict, chances = timed("scikit-learn", lambda: [model.predict_proba(today) for model in models])
reply(fit=fit, predict=predict, means=np.ravel([model.theta_ for model in models]), chances=np.ravel(chances))
