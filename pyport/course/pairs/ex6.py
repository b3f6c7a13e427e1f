"""Exercise 6. Its domains are built, not drawn: svm_cases and mail_cases say how and why."""

from functools import partial
from pathlib import Path

from pyport.course import REFERENCES, ex6
from pyport.course.mail import COURSE_VOCABULARY_SIZE
from pyport.course.pairs import mail_cases, svm_cases
from pyport.course.pairs.domains import uses_every_label
from pyport.parity import Output, Pair, derived, one_of

_EXAMPLES = {"x1": "float[n]", "x2": "float[n]"}


def pairs(folder: Path) -> list[Pair]:
    return [*_svm_pairs(folder), *_mail_pairs(folder)]


def _svm_pairs(folder: Path) -> list[Pair]:
    return [
        Pair(folder / "linearKernel.m", ex6.linear_kernel, _EXAMPLES),
        Pair(
            folder / "gaussianKernel.m",
            ex6.gaussian_kernel,
            {"x1": "float[n] in -5..5", "x2": "float[n] in -5..5", "sigma": "float in 0.01..30"},
        ),
        Pair(
            folder / "svmTrain.m",
            ex6.svm_train,
            {
                "X": svm_cases.scattered_points,
                "Y": "int[m] in 0..1",
                "C": "float in 0.1..10",
                "kernel": one_of(svm_cases.LINEAR, svm_cases.GAUSSIAN),
                # Strict enough for every order of steps to end at the optimum.
                "tol": "const(1e-7)",
                "max_passes": "const(60)",
            },
            {
                "model": Output(
                    map=svm_cases.optimum_reached,
                    rtol=1e-3,
                    atol=1e-3,
                    reason="rounding steers SMO's path, so the optimum reached is compared",
                )
            },
            {"m": (2, 5), "n": (1, 2)},
            assume=lambda Y: uses_every_label(Y, 2),
            cases=80,
        ),
        Pair(
            folder / "svmPredict.m",
            ex6.svm_predict,
            {
                "model": derived(
                    svm_cases.model,
                    support="float[k,n] in -2..2",
                    positive="bool[k]",
                    alphas="float[k] in 0.125..4",
                    b="float in -4..4",
                    kernel=one_of(svm_cases.LINEAR, svm_cases.GAUSSIAN, svm_cases.QUADRATIC),
                ),
                "X": "float[m,n] in -2..2",
            },
            # The course's svmPredict reads a single column as one example.
            dims={"m": (1, 5), "n": (2, 4), "k": (2, 4)},
            examples=[svm_cases.NEAR_THE_BOUNDARY],
            cases=2000,
        ),
        Pair(
            folder / "dataset3Params.m",
            ex6.dataset3_params,
            svm_cases.PLANTED_WIDTH,
            {"C": svm_cases.validation_mistakes, "sigma": svm_cases.are_candidates},
            cases=12,
        ),
    ]


def _mail_pairs(folder: Path) -> list[Pair]:
    return [
        Pair(
            folder / "porterStemmer.m",
            ex6.porter_stemmer,
            {"word": mail_cases.word},
            dims={"letters": (1, 6), "suffixes": (0, 2)},
            # The course's stemmer fails on a word that it cuts down to one letter, such as "ies".
            assume=lambda word: len(word) < 3 or len(ex6.porter_stemmer(word)) > 1,
            cases=4000,
        ),
        process_email_pair(folder),
        Pair(
            folder / "emailFeatures.m",
            ex6.email_features,
            {"word_indices": f"index({COURSE_VOCABULARY_SIZE})[m]"},
            dims={"m": (0, 8)},
            cases=1000,
        ),
    ]


def process_email_pair(folder: Path, port: Path | None = None) -> Pair:
    """Both sides read one vocab.txt: a learner's, beside the .m file or the `port`, or ours."""
    shipped = REFERENCES / "ex6"
    homes = [folder]
    if port is not None and folder.resolve() == shipped.resolve():
        homes = [port.parent / name for name in ("", "Data", "data", "ex6")]
    home = next((home for home in homes if (home / "vocab.txt").is_file()), shipped)
    vocabulary = ex6.read_vocabulary(home / "vocab.txt")
    return Pair(
        folder / "processEmail.m",
        partial(ex6.process_email, vocabulary=vocabulary),
        {"text": lambda rng, pieces: mail_cases.mail(rng, pieces, vocabulary)},
        {"word_indices": "index"},
        {"pieces": (0, 12)},
        examples=[(mail_cases.INFLECTED_MAIL,)],
        paths=[] if home in (folder, shipped) else [home],
        cases=200,
    )
