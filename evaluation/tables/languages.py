"""The words that head a file of predictions, in the main languages. Supporting another is one more entry here."""
# ruff: noqa: RUF001

from typing import NamedTuple


class Language(NamedTuple):
    """Each field is words separated by spaces, in any case and with or without accents."""

    actual: str  # says that a column is what really happened
    outcome: str  # a usual name for an outcome, when it stands alone
    predicted: str  # predicted, prediction and forecast
    probability: str
    score: str = ""
    filler: str = ""  # says nothing, as "value" in "actual value"


LANGUAGES = {
    "English": Language(
        "actual actuals truth true truths observed groundtruth ytrue yactual real",
        "label labels target targets outcome class response result reference event gold",
        "pred preds predict predicts predicted prediction predictions ypred ypredicted yhat hat forecast forecasts "
        "forecasted fcst fitted oof",
        "prob probs proba probas probability probabilities propensity likelihood phat posterior pd",
        "score scores scored risk confidence confidences logit logits",
        "value values",
    ),
    "Arabic": Language(
        "فعلي الفعلي الفعلية حقيقي الحقيقي الحقيقية",
        "الهدف النتيجة",
        "متوقع المتوقع المتوقعة التوقع تنبؤ التنبؤ",
        "احتمال الاحتمال احتمالية الاحتمالية",
        filler="قيمة القيمة",
    ),
    "Chinese": Language(
        "真实 真實 实际 實際 真值 实测 實測 观测 觀測",
        "标签 標籤 目标 目標 结果 結果 类别 類別",
        "预测 預測 预报 預報 预估 預估",
        "概率 機率 几率",
        "得分 分数 分數 置信度",
        "值",
    ),
    "Czech": Language("skutečnost skutečná skutečný", "výsledek", "predikce předpověď", "pravděpodobnost", "skóre"),
    "Dutch": Language(
        "werkelijk werkelijke", "uitkomst", "voorspelling voorspeld voorspelde", "kans waarschijnlijkheid", "", "waarde"
    ),
    "French": Language(
        "réel réelle réels réelles vrai vraie vérité réalité observé observée",
        "cible résultat étiquette classe",
        "prévision prévisions prévu prévue prédit prédite prédits prédites",
        "probabilité",
        filler="valeur valeurs",
    ),
    "German": Language(
        "tatsächlich tatsächliche tatsächlicher istwert wahre wahrer beobachtet",
        "ziel zielvariable ergebnis klasse ist",
        "prognose prognosewert vorhersage vorhergesagt vorhergesagte vorhergesagter prognostiziert",
        "wahrscheinlichkeit",
        filler="wert werte",
    ),
    "Hindi": Language("वास्तविक", "परिणाम", "अनुमानित पूर्वानुमान भविष्यवाणी", "संभावना प्रायिकता"),
    "Indonesian": Language(
        "aktual sebenarnya asli",
        "hasil kelas",
        "prediksi ramalan peramalan prakiraan",
        "probabilitas peluang",
        "skor",
        "nilai data",
    ),
    "Italian": Language(
        "reale reali effettivo osservato",
        "esito etichetta",
        "previsione previsioni previsto prevista predizione predetto predetta",
        "probabilità",
        "punteggio",
        "valore valori",
    ),
    "Japanese": Language("実績 実測 実際 正解", "ラベル 目的変数", "予測 予想", "確率", "スコア", "値 の"),
    "Korean": Language("실제 정답 실측", "라벨 레이블 결과", "예측", "확률", "점수", "값"),
    "Polish": Language(
        "rzeczywista rzeczywisty rzeczywiste",
        "wynik",
        "prognoza predykcja przewidywana przewidywany przewidywane",
        "prawdopodobieństwo",
        filler="wartość",
    ),
    "Portuguese": Language(
        "reais verdadeiro verdadeira observado",
        "resultado alvo rótulo",
        "previsão previsões previstos predição predito predita",
        "probabilidade",
        "pontuação",
    ),
    "Russian": Language(
        "факт фактическое фактический фактическая истинное истинный истинная реальное реальная",
        "метка цель результат класс",
        "прогноз предсказание предсказанное предсказанный предсказанная",
        "вероятность",
        filler="значение",
    ),
    "Spanish": Language(
        "reales verdadero verdadera observado observada",
        "resultado objetivo etiqueta clase",
        "predicción predicciones predicho predicha predichos pronóstico pronosticado",
        "probabilidad",
        "puntuación",
        "valor valores",
    ),
    "Swedish": Language("faktisk faktiskt verklig", "utfall", "prognos prediktion", "sannolikhet", "", "värde"),
    "Thai": Language("จริง", "ผลลัพธ์", "ทำนาย พยากรณ์", "ความน่าจะเป็น", filler="ค่า"),
    "Turkish": Language("gerçek gerçekleşen", "hedef etiket sonuç", "tahmin tahmini", "olasılık", "", "değer edilen"),
    "Vietnamese": Language("thực_tế", "nhãn", "dự_đoán dự_báo", "xác_suất", filler="giá_trị"),
}
