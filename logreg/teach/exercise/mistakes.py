"""The mistakes that a solution can be told of. Each sentence gives the cause and leaves the cure."""

from dataclasses import dataclass

TIME_LIMIT = 10  # seconds, counted from when Python has loaded

TITLES = {
    "forbidden-import": "A library does the work",
    "exception": "The code stopped with an error",
    "timeout": "The code did not finish",
    "wrong-shape": "The result has the wrong shape",
    "missing-bias": "The bias is missing",
    "bias-last": "The bias is in the wrong place",
    "wrong-sign": "A sign is reversed",
    "wrong-scale": "Sum and mean are mixed up",
    "nonzero-start": "The weights do not start from zero",
    "step-count": "The number of steps is wrong",
    "loss-timing": "The losses are taken at the wrong moment",
    "overflow": "Large scores overflow",
    "not-rounded": "The numbers are not rounded as asked",
    "mutates-input": "An argument was changed",
    "wrong-result": "The numbers are not the right ones",
}


@dataclass(frozen=True)
class Mistake:
    id: str
    title: str
    message: str


def mistake(kind: str, message: str) -> Mistake:
    return Mistake(kind, TITLES[kind], message)


TIMEOUT = mistake(
    "timeout",
    f"It was still running after {TIME_LIMIT} seconds. The cases are small: look for a loop that never ends.",
)
CRASH = mistake(
    "exception", "Python itself ended before the cases were done: the code shut it down, or made it crash."
)

BIAS_ABSENT = mistake(
    "missing-bias",
    "These are the weights of a model with no bias, whose boundary can only pass through the origin.",
)
BIAS_STUCK = mistake("missing-bias", "The bias has a place among the weights, but training never moves it.")
BIAS_WITHHELD = mistake("missing-bias", "The bias is trained correctly, but left out of what is returned.")
BIAS_UNUSED = mistake("missing-bias", "predict_proba leaves the bias out of each row's score.")
BIAS_LAST = mistake("bias-last", "The bias comes back as the last weight. Callers expect it first.")
BIAS_READ_LAST = mistake("bias-last", "predict_proba takes the last weight for the bias, which comes first.")

UPHILL = mistake("wrong-sign", "Each step goes up the slope instead of down it, so the loss grows.")
MIRRORED = mistake(
    "wrong-sign", "Every weight has the opposite sign, as if the model gave the probability of label 0."
)
NEGATIVE_LOSS = mistake("wrong-sign", "The losses have the wrong sign. A cross-entropy is never below zero.")
OTHER_LABEL = mistake("wrong-sign", "predict_proba gives the probability of label 0, not of label 1.")

MEAN_LOSS = mistake("wrong-scale", "The losses are averages over the rows, and this task asks for totals.")
NONZERO_START = mistake(
    "nonzero-start",
    "The weights are already away from zero before the first step, so they take another path.",
)
LOSS_AFTER = mistake(
    "loss-timing", "Each loss belongs to the weights that a step ends at, not to those that it starts from."
)
LOSS_EXTRA = mistake(
    "loss-timing", "There is one loss too many: the last belongs to weights that no step starts from."
)
OVERFLOW = mistake(
    "overflow",
    "predict_proba overflows on scores far from zero: "
    "the exponential of anything above about 709 is more than a float can hold.",
)

WRONG_WEIGHTS = mistake(
    "wrong-result",
    "The weights are not where gradient descent ends up, and no common mistake accounts for them. "
    "Work out the first step of the one-row case by hand, and compare.",
)
WRONG_LOSSES = mistake(
    "wrong-result",
    "The losses are not the cross-entropy of the weights along the way. "
    "Start with the first: what should each row add when every probability is one half?",
)
WRONG_PROBABILITIES = mistake(
    "wrong-result", "predict_proba does not return the sigmoid of each row's score under the given weights."
)
ROUNDED_WEIGHTS = mistake(
    "wrong-result", "The weights come back rounded, and this task wants them unrounded."
)


def wrong_scale(part: str, summed: bool) -> Mistake:
    """`part` of the gradient is a mean in a task that is `summed`, or a sum in one that is not."""
    size, done, asked = ("short", "averaged", "sum") if summed else ("long", "summed", "mean")
    return mistake(
        "wrong-scale",
        f"The steps are too {size} by a factor of the number of rows: {part} is {done} over the rows, "
        f"and this task descends the {asked}.",
    )
