"""Advice on files in which declined applicants have no outcomes, set against a truth that has them.

python -m benchmarks.lending
"""

from evaluation import evaluate
from tests.loan_files import LENDING, MARGINS, applicants, as_a_lender_sees, profit

_FILES, _ROWS, _TRUTH = 40, 3000, 200_000
_ROUNDING = 1e-6  # the truth is on a bound when all of them are good, or all bad
_WORLDS = {
    "Today's rule is a noisier score": {"private": 0.0},
    "Today's rule declines few": {"private": 0.0, "declined": 0.05},
    "Today's rule knows more than the model": {"private": 3.0, "declined": 0.3},
    "The same, and it declines few": {"private": 3.0, "declined": 0.1},
}


def main() -> None:
    print("World | Advised to replace | Wrongly | Wrongly, if the declined are left out of the file | Bounds hold")
    for name, world in _WORLDS.items():
        truth = applicants(_TRUTH, 10**6, **world)
        today, used, wrong, naive, held = profit(truth, truth.declined_today == 0), 0, 0, 0, 0
        for seed in range(_FILES):
            frame = applicants(_ROWS, seed, **world)
            report = evaluate(as_a_lender_sees(frame), payoff=MARGINS, segment="", **LENDING)
            cut_off, unseen = report.threshold or 0, report.unseen
            assert unseen is not None
            loses = profit(truth, truth.points > cut_off) < today
            used += report.decision["advice"] == "use"
            wrong += report.decision["advice"] == "use" and loses
            booked = frame[frame.declined_today == 0].drop(columns="declined_today")
            blind = evaluate(booked, payoff=MARGINS, segment="", **LENDING)
            naive += blind.decision["advice"] == "use" and loses
            at = report.at(threshold=cut_off).unseen
            assert at is not None
            real = profit(frame, (frame.points > cut_off) & (frame.declined_today == 1))
            held += at["worth"][0] - _ROUNDING <= real <= at["worth"][1] + _ROUNDING
        print(f"{name} | {used} | {wrong} | {naive} | {held} of {_FILES}")


if __name__ == "__main__":
    main()
