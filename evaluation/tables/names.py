"""What the words in a column's name suggest. The names that particular tools use are in `conventions`."""

import re
import unicodedata
from functools import lru_cache

ROW_NAME = "row name"  # given to a first column that has no heading, as R and pandas write it


def _any_of(text: str) -> frozenset[str]:
    return frozenset(word.replace("_", " ") for word in text.split())


# A name with one of these words, and no unrelated one, is the outcome.
TRUTH_WORDS = _any_of("actual actuals truth true observed groundtruth ytrue reel reelle tatsachlich observado")
# So is a name that is nothing but one of these.
OUTCOME_NAMES = _any_of(
    "y label labels target outcome class obs response result y_test y_val y_valid test_y real reference gt event "
    "target_variable target_label target_class class_label binary_label gold_label "
    "klasse ziel zielvariable ergebnis cible "
    "resultat etiquette classe resultado objetivo etiqueta clase esito uitkomst wynik"
)
DOUBTFUL_OUTCOME_NAMES = _any_of("class klasse classe clase result response event real reference")  # or a feature
# Things that are often predicted, and just as often features.
EVENT_WORDS = _any_of(
    "churn churned churner exited attrition left cancelled canceled renewed retained lapsed default defaulted bad "
    "delinquent fraud fraudulent chargeback subscribed converted conversion responded responder response bought "
    "purchased purchase buy clicked click won accepted approved survived died death readmitted diagnosis disease "
    "defect defective failed failure claim claimed spam sold outcome target label resilie resiliation fraude achat "
    "gekundigt kundigung gekauft ausfall betrug abandono compra compro impago"
)
PROBABILITY_WORDS = _any_of(
    "prob probs proba probas probability probabilities propensity likelihood phat posterior pd probabilite "
    "wahrscheinlichkeit probabilidad probabilidade probabilita kans prawdopodobienstwo"
)
PREDICTED_WORDS = _any_of(
    "pred preds predict predicted prediction predictions ypred yhat hat forecast fitted oof prognose vorhersage "
    "prevision predit predite prediccion predicho previsione previsto voorspelling"
)
SCORE_WORDS = _any_of("score scores scored risk confidence logit logits puntuacion punteggio pontuacao")
SCORING_WORDS = PROBABILITY_WORDS | PREDICTED_WORDS | SCORE_WORDS
# Words that tell one model's score from another's.
MODEL_WORDS = _any_of(
    "model logistic logreg lr glm gam lasso ridge forest rf tree trees boosted boosting gbm gbt gbdt xgb xgboost lgb "
    "lgbm lightgbm catboost adaboost svm svc knn nb bayes nn mlp neural lda ensemble baseline champion challenger"
)
NEUTRAL_WORDS = _any_of(
    "y p a b c v the of old new current raw final calibrated test class positive pos pct percent output ml "
    "decision function anomaly lead ground is value random regression gradient net network naive"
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
    r"(.* )?(id|uuid|guid|key|identifier|identifiant)|id .*|.+ (no|nr|num|number|ref)|.*(nummer|kundennr)"
    r"|(customer|client|user|account|row|case|order|member|passenger|transaction)(id)?|kunde|cliente"
    r"|row names?|rownames?|index|idx|instance|inst|unnamed 0|index level \d+"
)


@lru_cache(maxsize=20_000)
def plain(name: str) -> str:
    """Lower-case words and numbers, without accents or punctuation: "P_Churn1" is "p churn 1"."""
    text = "".join(letter for letter in unicodedata.normalize("NFKD", name) if not unicodedata.combining(letter))
    text = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text).casefold()
    text = re.sub(r"(?<=\d)\.0+(?!\d)", "", text)
    # Signs can be all that tells two classes apart: -1 and 1, or <=50K and >50K.
    text = re.sub(r"(?<![^\W_])-(?=\d)", " minus ", text).replace("<", " under ").replace(">", " over ")
    return " ".join(re.findall(r"\d+|[^\W\d_]+", text))


def words(name: str) -> frozenset[str]:
    """Split a name into words, setting apart endings that are often run on, as in "churnprob" or "RISKSCORE"."""
    return frozenset(re.sub(r"(?<=[a-z]{3})(probability|proba?|score|prediction)\b", r" \1", plain(name)).split())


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
    return plain(name) in OUTCOME_NAMES | WEIGHT_NAMES | MODEL_COLUMN_NAMES or bool(words(name) & (named | of_lists))
