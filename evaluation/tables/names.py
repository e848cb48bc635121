"""What the words in a column's name suggest. The names that particular tools use are in `conventions`."""

import re
import unicodedata
from functools import lru_cache

from .languages import LANGUAGES, Language

ROW_NAME = "row name"  # given to a first column that has no heading, as R and pandas write it


@lru_cache(maxsize=20_000)
def plain(name: str) -> str:
    """Lower-case words and numbers, without accents or punctuation: "P_Churn1" is "p churn 1"."""
    text = "".join(letter for letter in unicodedata.normalize("NFKD", name) if not unicodedata.combining(letter))
    text = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text).casefold()
    text = re.sub(r"(?<=\d)\.0+(?!\d)", "", text)
    # Signs can be all that tells two classes apart: -1 and 1, or <=50K and >50K.
    text = re.sub(r"(?<![^\W_])-(?=\d)", " minus ", text).replace("<", " under ").replace(">", " over ")
    return " ".join(re.findall(r"\d+|[^\W\d_]+", text))


def _any_of(text: str) -> frozenset[str]:
    return frozenset(word.replace("_", " ") for word in text.split())


def _in_any_language(meaning: str) -> frozenset[str]:
    return frozenset(plain(word) for language in LANGUAGES.values() for word in getattr(language, meaning).split())


# A name with one of these words, and no unrelated one, is the outcome.
TRUTH_WORDS = _in_any_language("actual")
# So is a name that is nothing but one of these.
OUTCOME_NAMES = _in_any_language("outcome") | _any_of(
    "y obs y_test ytest y_val y_valid test_y gt y_obs target_variable target_label target_class class_label "
    "binary_label gold_label"
)
DOUBTFUL_OUTCOME_NAMES = _any_of("class klasse classe clase kelas result response event reference gold")  # or a feature
# What some tools call their prediction, and others the outcome.
ANSWER_NAMES = _any_of("label labels response class output")
# Things that are often predicted, and just as often features.
EVENT_WORDS = _any_of(
    "churn churned churner exited attrition left cancelled canceled renewed retained lapsed default defaulted bad "
    "delinquent fraud fraudulent chargeback subscribed converted conversion responded responder response bought "
    "purchased purchase buy clicked click won accepted approved survived died death readmitted diagnosis disease "
    "defect defective failed failure claim claimed spam sold outcome target label resilie resiliation fraude achat "
    "gekundigt kundigung gekauft ausfall betrug abandono compra compro impago"
)
PROBABILITY_WORDS = _in_any_language("probability")
PREDICTED_WORDS = _in_any_language("predicted")
SCORE_WORDS = _in_any_language("score")
SCORING_WORDS = PROBABILITY_WORDS | PREDICTED_WORDS | SCORE_WORDS
# Words that tell one model's score from another's.
MODEL_WORDS = _any_of(
    "model logistic logreg lr glm gam lasso ridge forest rf tree trees boosted boosting gbm gbt gbdt xgb xgboost lgb "
    "lgbm lightgbm catboost adaboost svm svc knn nb bayes nn mlp neural lda ensemble baseline champion challenger "
    "lstm gru rnn cnn bert elastic"
)
NEUTRAL_WORDS = _in_any_language("filler") | _any_of(
    "y p a b c k v the of old new current raw final calibrated test class positive pos pct percent output ml "
    "decision function anomaly lead ground is random regression gradient net network naive"
)
# Columns worked out from a score, or about it, which are not scores themselves.
DERIVED_WORDS = _any_of(
    "loss error residual threshold cutoff rank decile percentile quantile band bucket bin date time timestamp "
    "version id lower upper std se shap explanation correct"
)
DATE_WORDS = _any_of("date datetime timestamp dob joined created opened datum fecha")
WEIGHT_NAMES = _any_of("sample_weight sample_weights case_weight case_weights sampling_weight case_wts sampleweight")
POSSIBLE_WEIGHT_NAMES = _any_of("weight weights wt wgt")
MODEL_COLUMN_NAMES = _any_of(
    "model models model_name model_id model_version algorithm classifier learner estimator wflow_id config modell "
    "modele modelo"
)
SPLIT_WORDS = _any_of("split set subset dataset partition sample role fold phase usage")
TRAINING_VALUES = _any_of(
    "train training trn train_set training_set fit in_sample analysis learn learning apprentissage entrainement "
    "entrenamiento treino"
)
UNSEEN_VALUES = _any_of(
    "test testing tst test_set validation validation_set validate valid val dev holdout hold_out held_out heldout "
    "eval evaluation oot out_of_time out_of_sample oos assessment calibration prueba teste validierung validacion"
)
# An outcome in whole numbers with one of these in its name holds codes, not amounts.
CLASS_WORDS = _any_of("class classes label labels category digit type code cluster klasse classe clase etiqueta")
RELEVANCE_WORDS = _any_of("relevance relevant relevancy rel qrel qrels judgement judgment pertinence relevanz")
RANK_WORDS = _any_of("rank ranks ranking position rang")
RETRIEVAL_WORDS = _any_of("bm tfidf similarity cosine dense embedding ranker reranker lambdamart keyword semantic")
QUERY_NAMES = _any_of("query qid q search srch search_query search_term requete suchanfrage consulta")
# What a list may be drawn up for, but as often a feature.
LIST_OWNER_NAMES = _any_of("topic question user customer session group list request impression slate")
ITEM_NAMES = _any_of(
    "item doc document docno did pid passage product sku url page result candidate movie article listing prop corpus "
    "image answer"
)
RUN_NAMES = _any_of("run run_tag run_id run_name tag system ranker method")

_ID = re.compile(
    r"(.* )?(ids?|uuid|guid|key|identifier|identifiant)|id .*|.+ (no|nr|num|number|ref)|.*(nummer|kundennr)"
    r"|(customer|client|user|account|row|case|order|member|passenger|transaction)(id)?|kunde|cliente"
    r"|row names?|rownames?|(row )?(index|idx)|instance|inst|unnamed 0|index level \d+"
)


# Known words that spaces do not mark off: those of several syllables, and those of scripts that write no spaces.
_UNSPACED = [
    word for meaning in Language._fields for word in _in_any_language(meaning) if " " in word or word >= "\u0e00"
]
_WORD = "|".join(sorted(_UNSPACED, key=len, reverse=True))


@lru_cache(maxsize=20_000)
def words(name: str) -> frozenset[str]:
    """Split a name into words, setting apart those that are run on, as in "churnprob", "RISKSCORE" or "预测值"."""
    text = re.sub(r"(?<=[a-z]{3})(probability|proba?|score|prediction)\b", r" \1", plain(name))
    parts = re.split(f"({_WORD})", text)
    return frozenset([*parts[1::2], *" ".join(parts[::2]).split()])


def stems(name: str) -> frozenset[str]:
    """Give the words without their endings, so that "dog" meets "dogs", and "churn" meets "churned"."""
    return frozenset(re.sub(r"(?<=[a-z]{3})(e[ds]?|s)$", "", word) for word in words(name))


def is_id_name(name: str) -> bool:
    return _ID.fullmatch(plain(name)) is not None


def is_role_name(name: str) -> bool:
    """Whether a cell reads like the heading of a column in a file of predictions."""
    known = TRUTH_WORDS | EVENT_WORDS | SCORING_WORDS
    return plain(name) in OUTCOME_NAMES or (len(words(name)) <= 3 and bool(words(name) & known)) or is_id_name(name)


def may_have_role(name: str) -> bool:
    """Whether a column of this name is likely to be read in full, whatever the task."""
    named = TRUTH_WORDS | EVENT_WORDS | SCORING_WORDS | MODEL_WORDS | SPLIT_WORDS
    of_lists = RELEVANCE_WORDS | RANK_WORDS | QUERY_NAMES | ITEM_NAMES
    return plain(name) in OUTCOME_NAMES | WEIGHT_NAMES | MODEL_COLUMN_NAMES or bool(
        words(name) & (named | of_lists | {"date"})
    )
