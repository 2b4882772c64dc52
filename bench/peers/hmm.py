import numpy as np
from harness import inputs, reply, timed

given = inputs()
start = np.array(given["start"])
states = len(start)
transitions = given["transitions"].reshape(states, states)
means = given["means"].reshape(states, -1)
assets = means.shape[1]
covariances = np.reshape(given["covariances"], (states, assets, assets))


def em_step():
    from hmmlearn.hmm import GaussianHMM

    returns = np.ascontiguousarray(given["returns"].reshape(assets, -1).T)
    steps = 10

    def fit(count):
        model = GaussianHMM(
            states, "full", covars_prior=0, init_params="", n_iter=count, tol=-np.inf, implementation="scaling"
        )
        model.startprob_, model.transmat_, model.means_, model.covars_ = start, transitions, means, covariances
        return model.fit(returns)

    # Several steps in one call, so that hmmlearn's checks of its input are not charged to each.
    timing, _ = timed("hmmlearn", lambda: fit(steps))
    timing["seconds"] /= steps
    model = fit(1)
    reply(timing=timing, parameters=np.r_[model.transmat_.ravel(), model.means_.ravel(), model.covars_.ravel()])


def paths():
    count, horizon = given["paths"], given["horizon"]

    def simulate():
        """Draws each path's states day by day, and then its returns summed by state, as Credence does."""
        random = np.random.default_rng(1)
        edges = np.ascontiguousarray(transitions.cumsum(axis=1).T[:-1])
        path = np.empty((horizon, count), dtype=np.intp)
        path[0] = random.choice(states, count, p=start)
        draws = random.random((horizon, count))
        for day in range(1, horizon):
            path[day] = (draws[day] > edges.take(path[day - 1], axis=1)).sum(axis=0)
        visits = np.bincount((path * count + np.arange(count)).ravel(), minlength=states * count).reshape(states, -1)
        shocks = random.standard_normal((states, count, assets)) * np.sqrt(visits)[:, :, None]
        return visits.T @ means + (shocks @ np.linalg.cholesky(covariances).transpose(0, 2, 1)).sum(axis=0)

    timing, totals = timed("numpy", simulate)
    reply(timing=timing, means=totals.mean(axis=0), deviations=totals.std(axis=0, ddof=1))


{"step": em_step, "paths": paths}[given["work"]]()
