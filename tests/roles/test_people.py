"""Which columns are about people, and how they fall into groups."""

import numpy as np
import pandas as pd
import pytest

from evaluation.data.array_rows import ArrayColumns
from evaluation.data.people_groups import people_in
from evaluation.roles.people import people_columns
from evaluation.tables import read_table
from evaluation.tables.languages import LANGUAGES
from evaluation.tables.people_names import trait_named
from evaluation.tables.people_words import PEOPLE_WORDS

AGES = list(range(19, 79))
NAMES = {
    "sex": "sex Gender CODE_GENDER applicant_sex personal_status_sex is_female Geschlecht płeć "
    "性别 客户性别 성별 Пол เพศ jenis_kelamin लिंग",
    "age": "age AGE age_band AgeGroup agegroup customer_age person_age DrivAge age_at_application SeniorCitizen "
    "Altersgruppe Kundenalter tranche_d'âge edad faixa_etária leeftijdsgroep "
    "年龄段 年齢 연령대 Возраст العمر yaş độ_tuổi",
    "birth": "dob date_of_birth BirthDate Year_Birth DAYS_BIRTH Geburtsdatum fecha_de_nacimiento 生年月日 ngày_sinh",
    "ethnicity": "race ethnicity derived_race applicant_race-1 race/ethnicity ethnic_group etnia 民族",
    "disability": "disability has_disability Schwerbehinderung discapacidad",
    "religion": "religion Konfession agama",
    "nationality": "nationality native-country country_of_birth foreign_worker Staatsangehörigkeit",
    "marital_status": "marital MaritalStatus MARRIAGE Married Familienstand estado_civil 婚姻状况",
    None: "account_age page age_of_vehicle race_id VehAge usage average mileage bandage agent wage stage age_of_loan "
    "property_age Fahrzeugalter 账户年龄 车龄 birth_weight birth_month trace Essex unisex race_time product_gender "
    "gender_pay_gap disability_insurance shap_age shap_sex alternative country status group",
}


def table_of(**columns):
    return read_table(pd.DataFrame({name: np.resize(np.array(cells, object), 120) for name, cells in columns.items()}))


def recognised(**columns):
    return people_columns(table_of(**columns), list(columns))


def groups_of(name, cells):
    groups, codes = people_in(ArrayColumns(table_of(**{name: cells}), np.arange(120)), name)
    return [groups[code].name for code in codes[: len(cells)]]


def test_every_language_of_the_reader_has_the_words():
    assert PEOPLE_WORDS.keys() == LANGUAGES.keys()


@pytest.mark.parametrize("trait", NAMES)
def test_names(trait):
    found = {name: named and named.trait for name in NAMES[trait].split() for named in [trait_named(name)]}
    assert found == dict.fromkeys(found, trait)


@pytest.mark.parametrize(
    ("name", "cells", "alone", "beside_sex"),
    [
        ("age", AGES, True, True),
        ("age", [*range(15)], False, True),  # of cars, or of children
        ("patient_age", [*range(15)], True, True),
        ("age", np.linspace(-2, 2, 50).round(3).tolist(), False, True),
        ("age", [*range(200, 900, 7)], False, False),
        ("genre", ["rock", "jazz", "pop"], False, False),
        ("genre", ["Homme", "Femme"], True, True),
        ("race", ["White", "Black", "Other"], True, True),
        ("race", ["Monaco", "Monza"], False, True),
        ("disabled", ["yes", "no"], False, True),
        ("eta", AGES, False, True),
        ("età", AGES, True, True),
        ("disability", np.linspace(0, 900, 70).round(2).tolist(), False, False),
        ("birthday", [*range(1, 32)], False, False),
    ],
)
def test_the_values_must_bear_the_name_out(name, cells, alone, beside_sex):
    assert (name in recognised(**{name: cells})) == alone
    assert (name in recognised(**{name: cells}, sex=["F", "M"])) == beside_sex


@pytest.mark.parametrize("spell", [float, str, "{} years".format])
def test_ages_fall_in_round_bands(spell):
    cells = [*map(spell, [17, 18, 24, 25, 64, 65, 999]), None, *map(spell, AGES)]
    expected = ["under 18", "18 to 24", "18 to 24", "25 to 34", "55 to 64", "65 and over", "(unknown)", "(unknown)"]
    assert groups_of("age", cells)[:8] == expected


def test_ages_in_days_before_the_application():
    days = [-9131, -9132, -25_000, *range(-20_000, -10_000, 400)]
    assert groups_of("DAYS_BIRTH", days)[:3] == ["18 to 24", "25 to 34", "65 and over"]


@pytest.mark.parametrize(
    "cells",
    [
        [1959, 1960, 2001, None],
        ["1959-12-31", "1960-01-01", "2001-03-04", "unknown"],
        ["12/11/59", "01/02/60", "03/04/01", ""],
        [19591231, 19600101, 20010304, 0],
        [21915, 21916, 36954, None],
    ],
)
def test_births_fall_in_decades(cells):
    assert groups_of("date of birth", cells) == ["1950s", "1960s", "2000s", "(unknown)"]


@pytest.mark.parametrize(
    ("name", "cells", "expected"),
    [
        ("sex", "Female,Female,F,woman,M,M,male,XNA", "Female,Female,Female,Female,M,M,M,(unknown)"),
        ("sexo", "H,H,hombre,M,M,mujer", "H,H,H,M,M,M"),
        (
            "gender",
            "F,M,non-binary,non-binary,Non binary,Prefer not to say",
            "F,M,non-binary,non-binary,non-binary,(unknown)",
        ),
        ("disability", "yes,yes,Y,no,no,N,?", "yes,yes,yes,no,no,no,(unknown)"),
        ("religion", "None,Hindu,not stated", "None,Hindu,(unknown)"),
        ("marital", "married,married,M,single,separated,S", "married,married,married,single,separated,S"),
        ("age_band", "18-24,18-24,18 – 24,18 to 24,65+,<65,>65", "18-24,18-24,18-24,18-24,65+,<65,>65"),
        ("caste", "मीना,मोना", "मीना,मोना"),
    ],
)
def test_spellings_of_one_value_are_one_group(name, cells, expected):
    assert groups_of(name, cells.split(",")) == expected.split(",")
