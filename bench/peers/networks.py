"""PyTorch's own fused modules and optimiser, on the number of threads that is given."""

import torch
import torch.nn.functional as F
from harness import inputs, reply, timed
from torch import nn

given = inputs()
torch.set_num_threads(given["threads"])
steps, batch, width = given["steps"], given["batch"], given["width"]
windows = torch.from_numpy(given["windows"]).view(steps, batch, given["rows"], -1)
targets = torch.from_numpy(given["targets"]).view(steps, batch, 1)
columns = windows.shape[-1]


class Lstm(nn.Module):
    def __init__(self):
        super().__init__()
        self.lstm = nn.LSTM(columns, width, batch_first=True)
        self.lstm.bias_hh_l0.requires_grad_(False).zero_()
        self.output = nn.Linear(width, 1)

    def forward(self, x):
        return self.output(self.lstm(x)[1][0][0])

    def load(self, weights):
        gates, rest = weights.tensor_split([4 * width * (columns + width)])
        ih, hh = gates.view(4 * width, -1).tensor_split([columns], 1)
        fill([self.lstm.weight_ih_l0, self.lstm.weight_hh_l0], torch.cat([ih.flatten(), hh.flatten()]))
        fill([self.lstm.bias_ih_l0, *self.output.parameters()], rest)


class ITransformer(nn.Module):
    def __init__(self):
        super().__init__()
        self.identities = nn.Parameter(torch.zeros(columns, width))
        self.embedding = nn.Linear(given["rows"], width)
        layers = [nn.TransformerEncoderLayer(width, 4, 2 * width, 0.0, "gelu", batch_first=True) for _ in range(2)]
        self.layers = nn.Sequential(*layers)
        self.output = nn.Linear(width, 1)

    def forward(self, x):
        return self.output(self.layers(self.embedding(x.transpose(1, 2)) + self.identities))[:, 0]

    def load(self, weights):
        order = [self.identities, *self.embedding.parameters()]
        for layer in self.layers:
            attention = layer.self_attn
            for pair in zip(attention.in_proj_weight.chunk(3), attention.in_proj_bias.chunk(3)):
                order += pair
            for part in (attention.out_proj, layer.norm1, layer.linear1, layer.linear2, layer.norm2):
                order += part.parameters()
        fill([*order, *self.output.parameters()], weights)


def fill(tensors, values):
    for tensor, piece in zip(tensors, values.split([tensor.numel() for tensor in tensors])):
        tensor.copy_(piece.view_as(tensor))


model = {"lstm": Lstm, "itransformer": ITransformer}[given["name"]]()
parameters = [parameter for parameter in model.parameters() if parameter.requires_grad]


def train():
    with torch.no_grad():
        model.load(torch.from_numpy(given["weights"]))
    adam = torch.optim.Adam(parameters, given["rate"], fused=True)
    losses = []
    for x, y in zip(windows, targets):
        adam.zero_grad()
        loss = F.mse_loss(model(x), y)
        loss.backward()
        nn.utils.clip_grad_norm_(parameters, 1, foreach=True)
        adam.step()
        losses.append(loss.item())
    return losses


timing, losses = timed("torch", train, 10)
timing["name"] += " on one thread" if given["threads"] == 1 else " on two threads"
reply(timing=timing, losses=losses)
