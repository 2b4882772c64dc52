import resource
import time
from importlib.metadata import version

import torch
from harness import inputs, reply
from transformers import pipeline

given = inputs()
torch.set_num_threads(1)
classify = pipeline("text-classification", model=given["model"], top_k=None, truncation=True)
classify(given["warmUp"])


def measure(texts, batch_size):
    start = time.perf_counter()
    results = classify(texts, batch_size=batch_size)
    seconds = time.perf_counter() - start
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    shares = [{entry["label"]: entry["score"] for entry in result} for result in results]
    timing = {"name": f"transformers {version('transformers')}", "seconds": seconds, "peakMb": peak}
    return timing, [share["POSITIVE"] - share["NEGATIVE"] for share in shares]


plain, scores = measure(given["texts"], 8)
by_length = sorted(set(given["texts"]), key=lambda text: (len(classify.tokenizer.tokenize(text)), text))
reply(plain=plain, prepared=measure(by_length, 16)[0], scores=scores)
