"""skfolio's models. Its tree has single linkage and no reordering of leaves, as ours does, which also makes it faster."""

import warnings

from harness import inputs, reply, timed
from skfolio import RiskMeasure
from skfolio.cluster import HierarchicalClustering, LinkageMethod
from skfolio.optimization import HierarchicalRiskParity, MeanRisk
from skfolio.seriation import HierarchicalSeriation

warnings.simplefilter("ignore")
given = inputs()
returns = given["returns"].reshape(given["assets"], -1).T
tree = HierarchicalClustering(linkage_method=LinkageMethod.SINGLE)
models = {
    "hierarchical risk parity": HierarchicalRiskParity(
        seriation_estimator=HierarchicalSeriation(hierarchical_clustering_estimator=tree, optimal_ordering=False)
    ),
    "minimum CVaR": MeanRisk(risk_measure=RiskMeasure.CVAR),
}
answers = {name: timed("skfolio", lambda: model.fit(returns).weights_) for name, model in models.items()}
reply(**{name: {"timing": timing, "weights": weights} for name, (timing, weights) in answers.items()})
