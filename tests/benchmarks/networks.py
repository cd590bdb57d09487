"""Two small neural networks over strings of 0s and 1s, to be read by `recover`. Neither knows of automata."""

import warnings

import numpy as np
from scipy.special import expit
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier


def one_hot(words, length):
    """An array by word, position and symbol. Words are aligned at their ends, and longer ones lose their start."""
    inputs = np.zeros((len(words), length, 2))
    for row, word in enumerate(words):
        symbols = [int(symbol) for symbol in word[-length:]]
        inputs[row, np.arange(length - len(symbols), length), symbols] = 1
    return inputs


class Perceptron:
    """scikit-learn's multi-layer perceptron, on the last 30 symbols."""

    def __init__(self, words, labels, seed):
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            network = MLPClassifier((64,), max_iter=300, random_state=seed).fit(self._inputs(words), labels)
        self.layers = list(zip(network.coefs_, network.intercepts_, strict=True))

    def _inputs(self, words):
        return one_hot(words, 30).reshape(len(words), -1)

    def __call__(self, words):
        # The same as `predict_proba`, without the checks that make one word at a time slow.
        (first, first_bias), (second, second_bias) = self.layers
        return expit(np.maximum(self._inputs(words) @ first + first_bias, 0) @ second + second_bias)[:, 0]


class Recurrent:
    """Elman's network with 16 units, trained by Adam until it fits the sample or has had 600 steps."""

    def __init__(self, words, labels, seed):
        random = np.random.default_rng(seed)
        shapes = {"input": (2, 16), "loop": (16, 16), "output": 16, "bias": 1}
        self.weights = {name: random.normal(0, 0.25, shape) for name, shape in shapes.items()}
        mean = dict.fromkeys(shapes, 0)
        square = dict.fromkeys(shapes, 0)
        inputs = self._inputs(words)
        for step in range(1, 601):
            states, chances = self._forward(inputs)
            if np.array_equal(chances > 0.5, labels):
                break
            for name, slope in self._slopes(inputs, states, (chances - labels) / len(labels)).items():
                mean[name] = 0.9 * mean[name] + 0.1 * slope
                square[name] = 0.99 * square[name] + 0.01 * slope**2
                size = np.sqrt(square[name] / (1 - 0.99**step)) + 1e-8
                self.weights[name] -= 0.01 * mean[name] / (1 - 0.9**step) / size

    def _inputs(self, words):
        return one_hot(words, max(1, *map(len, words)))

    def _forward(self, inputs):
        # Before a word starts its input is 0, which leaves the state at 0.
        states = [np.zeros((len(inputs), 16))]
        for position in range(inputs.shape[1]):
            states.append(np.tanh(inputs[:, position] @ self.weights["input"] + states[-1] @ self.weights["loop"]))
        return states, expit(states[-1] @ self.weights["output"] + self.weights["bias"])

    def _slopes(self, inputs, states, errors):
        """The gradient of the cross-entropy, by going back through the word."""
        slopes = {"input": 0, "loop": 0, "output": errors @ states[-1], "bias": errors.sum()}
        blame = np.outer(errors, self.weights["output"])
        for position in reversed(range(inputs.shape[1])):
            blame = blame * (1 - states[position + 1] ** 2)
            slopes["input"] += inputs[:, position].T @ blame
            slopes["loop"] += states[position].T @ blame
            blame = blame @ self.weights["loop"].T
        return slopes

    def __call__(self, words):
        return self._forward(self._inputs(words))[1]
