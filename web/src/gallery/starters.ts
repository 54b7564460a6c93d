// What each tab opens with: the founding case of its family.
import type { Family } from "../scene.js";
import { caseOf, type Snippet } from "./trap.js";

export const STARTERS: Record<Family, Snippet> = {
  pooling: {
    source: `import torch
from torch import nn

x = torch.tensor([[[3., -1., 4., -2., -5., -9., 2., 6., -7., 8.]]])
y = nn.MaxPool1d(3)(x)`,
  },
  scatter: {
    source: `import torch

x = torch.zeros(5, 5)
src = torch.arange(1., 10.).reshape(3, 3)
index = torch.tensor([[0, 1], [0, 1], [0, 1]])
y = torch.scatter(x, 1, index, src)`,
  },
  squeeze: {
    source: `import torch

x = torch.arange(1., 9.).reshape(2, 1, 2, 1, 2)
y = torch.squeeze(x, 1)`,
  },
  einsum: {
    source: `import torch

W = torch.arange(1., 9.).reshape(1, 2, 2, 2)
X = torch.arange(1., 17.).reshape(1, 2, 2, 2, 2)
y = torch.einsum("bkhw,bckhw->bchw", [W, X])`,
  },
  collate: {
    source: `import torch
from torch.utils.data import default_collate

small = torch.arange(1., 19.).reshape(3, 2, 3)
large = torch.arange(1., 37.).reshape(3, 3, 4)
batch = default_collate([small, large])`,
  },
};

/** What a visit without a link shows. */
export const OPENING = caseOf(STARTERS.pooling);
