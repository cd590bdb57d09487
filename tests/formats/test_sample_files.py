import io

import numpy as np
import pandas as pd
import pytest

from regkern_core.errors import InputError
from regkern_core.formats import Question, predictions_csv, read_lists, read_sample

WORDS, LABELS = ["0011", "", "010", "1"], [True, False, None, False]


def read(text, **options):
    return read_sample(io.BytesIO(text.encode()), **options)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("0011,1\n,0\n010,\n1,0", "CSV"),
        ("\ufeffWord;Class\r\n0011;Yes\r\nε;NO\r\n;\r\n010;?\r\n1;no\r\n", "CSV"),
        ("+\t0011\n−\t\n?\t010\n-\t1\n", "TSV"),
        (",string,label\n0,0011,1.0\n1,,0.0\n2,010,\n3,1,0.0\n", "CSV"),
        ("0,0011,+1\n1,,-1\n2,010,?\n3,1,-1\n", "CSV"),
        ("Homework 3, part 2\n\nlabel,notes,string\naccept,,0011\nreject,hm,\n,,010\nreject,,1\n", "CSV"),
        ('My data\nKette,Urteil\n"0011", true\n"", false\n"010"\n"1", false\n', "CSV"),
        ("0 0 1 1,1\n,0\n0 1 0,?\n1,0\n", "CSV"),
        ("0,0,1,1\t1\n\t0\n0,1,0\t?\n1\t0\n", "TSV"),
        ("```csv\n0011,1\n,0\n010,\n1,0\n```\n", "CSV"),
        *((f"string,{name}\n0011,1\n,0\n010,\n1,0", "CSV") for name in ("accepted", "accept", "positive", "y")),
        ("id,string,accepted\n7,0011,1\n8,,0\n9,010,\n4,1,0", "CSV"),
        ("My data\n\n0,1\n0011,True\n,False\n010,\n1,False", "CSV"),
        ("0,1,\n0011,True,\n,False,\n010,,\n1,False,", "CSV"),
        ("Kette,accepted\n0011,1\n,0\n010,\n1,0", "CSV"),
        ("string,accept\n0011,accept\n,reject\n010,\n1,reject", "CSV"),
        *((f"0011,1\n{name},0\n010,\n1,0", "CSV") for name in ("eps", "epsilon", "ɛ", "Λ", "Epsilon", "(empty)")),
        ('"[0, 0, 1, 1]",1\n[],0\n"[0, 1, 0]",\n[1],0', "CSV"),
        ("('0', '0', '1', '1')\t1\n()\t0\n('0', '1', '0')\t?\n('1',)\t0", "TSV"),
        ("'0011',1\n'',0\n'010',\n'1',0", "CSV"),
        ('="0011",1\n="",0\n="010",\n1,0', "CSV"),
        ("string,label\n,-\n0011,1\n,0\n010,\n1,0", "CSV"),
        ("string,label\n-,-\n0011,1\n,0\n010,\n1,0", "CSV"),
        ("string,label\n(bits),-\n0011,+\n,-\n010,\n1,-", "CSV"),
        ("| string | label |\n|---|---|\n| 0011 | yes |\n| ε | no |\n| 010 | |\n| 1 | no |", "CSV"),
        ("string,accepted\n0011,1\n,0\n\ufeffstring,accepted\n0\u200b10,\n1,0", "CSV"),
        ("0011,1.000e+00\n,0.000e+00\n010,nan\n1,０", "CSV"),
        ("0011: accept\nε: reject\n010: ?\n1: reject", "list"),
        ("0011->1\n->0\n010->?\n1->0", "list"),
        ("accept: 0011\nreject:\n?: 010\nreject: 1", "list"),
        ("1 4 0 0 1 1\n0 0\n-1 3 0 1 0 \n0 1 1\n", "Abbadingo"),
        ("'0011',1\n'ε',0\n'010',?\n'1',0", "CSV"),
        ("0011,✓\n$\\epsilon$,✗\n010,?\n1,✗", "CSV"),
        ("0011，1\n(empty string)，0\n010，?\n1，0", "CSV"),
        ("number,label\n0011,1\n,0\n010,\n1,0", "CSV"),
        ("input,result,expected\n0011,0,1\n,1,0\n010,1,\n1,0,0", "CSV"),
        ("0011 (accept)\nε (reject)\n010 ?\n1 (reject)", "list"),
        ("0011 is accepted.\nε is rejected.\n010 is ?\n1 is rejected.", "list"),
        ("0011 1\nε 0\n010 ?\n1 0\n", "list"),
        ("4 2\n1 4 0 0 1 1\n0 0\n-1 3 0 1 0 \n0 1 1\n", "Abbadingo"),
        ("+ 0 0 1 1\n-\n? 0 1 0\n- 1\n", "StaMinA"),
    ],
)
def test_one_sample_in_many_forms(text, name):
    sample = read(text)
    assert (sample.words, sample.labels, sample.alphabet, sample.format) == (WORDS, LABELS, ("0", "1"), name)


BITS = pd.DataFrame([("01", 1), ("0", 1), ("", 0), ("110", 0), ("1", 0), ("1001", 1)])


@pytest.mark.parametrize(
    ("table", "options"),
    [
        (BITS, {}),
        (BITS.set_axis([7, 3, 9, 4, 0, 1]), {"sep": "\t"}),
        (BITS.reset_index(), {}),
        (BITS.astype({1: bool}), {"index": False}),
        (BITS.astype({1: bool})[[1, 0]].set_axis([0, 1], axis=1), {"index": False}),
        (BITS.astype({1: float}), {"index": False, "sep": ";"}),
        (BITS.reset_index().set_axis([0, 1, 2], axis=1), {"index": False}),
        *(
            (pd.DataFrame({0: pd.Series(list(map(printed, BITS[0]))), 1: BITS[1]}), {"index": False})
            for printed in (
                str.encode,
                lambda word: bytearray(word.encode()),
                lambda word: repr(np.str_(word)),
                lambda word: [symbol.encode() for symbol in word],
                lambda word: tuple(np.array(list(word), int)),
            )
        ),
    ],
)
def test_what_pandas_writes_with_no_names_for_its_columns(table, options):
    sample = read(table.to_csv(**options))
    assert (sample.words, sample.labels) == (BITS[0].tolist(), BITS[1].astype(bool).tolist())


def test_a_row_of_column_numbers_is_data_unless_something_shows_otherwise():
    text = BITS.to_csv(index=False)
    assert read(text).words == ["0", *BITS[0]]
    assert read(text, has_header=True).words == BITS[0].tolist()
    assert read(BITS.replace({"0": "a", "1": "b"}, regex=True).to_csv(index=False)).alphabet == ("a", "b")
    assert read(BITS[0].to_csv()).words == BITS[0].tolist()
    assert read(",0\n0,1\n1,0\n2,1").words == ["", "0", "1", "2"]


def test_bytes_are_unwrapped_though_b_is_a_symbol():
    assert read("b'ab',1\nb'',0\nb'\\x00',1", alphabet="ab").words == ["ab", "", "\0"]
    assert read("b'a',1\na'b,0").words == ["b'a'", "a'b"]


def test_mlregtest():
    sample = read("abba\tTRUE\n\tFALSE\n")
    assert (sample.words, sample.labels, sample.format) == (["abba", ""], [True, False], "MLRegTest")


@pytest.mark.parametrize(
    "text",
    [
        "0011\nε\n\n010\n1\n",
        "string\n0011\nε\n010\n1",
        "0 0 1 1\nε\n0 1 0\n1",
        '0011\n""\n010\n1',
        "4 2\n4 0 0 1 1\n0\n3 0 1 0\n1 1",
    ],
)
def test_a_bare_list_is_unlabelled(text):
    assert (read(text).words, read(text).labels) == (WORDS, [None] * 4)


def test_an_accented_letter_is_one_symbol_however_it_is_stored():
    assert read("e\u0301,1\n\u00e9a,0").alphabet == ("a", "é")


def test_pautomac():
    sample = read("2 2\n2 0 1\n1 1")
    assert (sample.words, sample.labels, sample.format) == (["01", "1"], [None, None], "PAutomaC")


def test_a_header_that_is_also_a_label_above_two_rows():
    assert read("string,accepted\n01,1\n10,0").words == ["01", "10"]


@pytest.mark.parametrize(
    ("text", "yes", "no"),
    [
        ("01\n\n10\n1\n", ["01", "", "10", "1"], ["01", "10", "1"]),
        ("\n0\n1\n", ["", "0", "1"], ["0", "1"]),
        ("word,accept\ndrow,reject\n", ["drow"], ["word", "drow"]),
        ("string,label\n01,1\n10,0\nTotal,\n", ["01", "10"], ["01", "10", "Total"]),
        ("string,label\nunits,-\n01,+\n10,-\n", ["01", "10"], ["units", "01", "10"]),
        ("01,1\n#more\n10,0\n...\n", ["01", "10"], ["01", "#more", "10", "..."]),
        ("0,1\nab,1\nba,0\n", ["ab", "ba"], ["0", "ab", "ba"]),
        ("0,1\n01,1\n0,0\n", ["01", "0"], ["0", "01", "0"]),
        ("0\n1\n2\n11\n12\n21\n", ["1", "2", "11", "12", "21"], ["0", "1", "2", "11", "12", "21"]),
        ("0\nab\nba\n", ["ab", "ba"], ["0", "ab", "ba"]),
        ("b'01',1\n10,0\n", ["01", "10"], ["b'01'", "10"]),
        ("**01**,1\n10,0\n", ["01", "10"], ["**01**", "10"]),
        ("e,1\n01,0\n", ["", "01"], ["e", "01"]),
        ("eps,1\npeas,0\n", ["", "peas"], ["eps", "peas"]),
        ("'01',1\n10,0\n", ["01", "10"], ["'01'", "10"]),
        ("[01],1\n[1],0\n", ["01", "1"], ["[01]", "[1]"]),
        ("accept: 01, 10\nreject: 11\n", ["01", "10", "11"], [("01", "10"), ("11",)]),
    ],
)
def test_what_could_mean_two_things_is_asked(text, yes, no):
    with pytest.raises(Question) as asked:
        read(text)
    assert [read(text, **reading.answer).words for reading in asked.value.readings] == [yes, no]


def lists(accepted, rejected, **answers):
    return read_lists(io.BytesIO(accepted.encode()), io.BytesIO(rejected.encode()), **answers)


@pytest.mark.parametrize(
    ("accepted", "rejected", "answers"),
    [
        ("ε\n11\n", "1\n01\n\n", {}),
        ("Accepted:\r\neps\r\n11", "Rejected strings\n- 1\n- 01", {}),
        ("ε\n1 1", "1\n0 1", {}),
        ("\n11", "1\n01", {"blank_is_empty": True}),
        ("0\nε\n11", "0\n1\n01", {"has_header": True}),
        ("{ε, 11}", "1 01", {"many_per_line": True}),
    ],
)
def test_two_lists(accepted, rejected, answers):
    sample = lists(accepted, rejected, **answers)
    assert (sample.words, sample.labels) == (["", "11", "1", "01"], [True, True, False, False])
    if answers:
        with pytest.raises(Question):
            lists(accepted, rejected)


def test_one_of_two_lists_may_be_empty():
    assert lists("", "1").labels == [False]
    with pytest.raises(InputError, match="Both lists are empty"):
        lists("", "\n")


@pytest.mark.parametrize("header", ["id,string,label\n", ",string,label\n", "trace_id,word,y\n", ""])
def test_predictions_keep_the_ids(header):
    sample = read(header + "1,01,yes\n2,10,\n3,11,no\n4,0,?\n")
    text = predictions_csv(sample.unlabelled(), [True, False], [1, -1], sample.unlabelled_ids())
    assert text == "id,string,label,score\n2,10,1,1.0\n4,0,0,-1.0\n"
    assert read(text).ids == ["2", "4"]


def test_labelled_and_unlabelled_parts():
    sample = read("0011,1\n,0\n010,\n1,0")
    labelled = sample.labelled("012")
    assert (list(labelled.words), labelled.labels.tolist()) == (["0011", "", "1"], [True, False, False])
    assert sample.unlabelled() == ["010"]


def test_a_test_file_is_split_like_its_training_file():
    train = read("5c 5c gum,1\n5c,0\n")
    assert train.words == [("5c", "5c", "gum"), ("5c",)]
    assert read("gum,0\n10c,0\n").words == ["gum", "10c"]
    test = read("gum,0\n10c,0\n", alphabet=train.alphabet)
    assert (test.words, test.alphabet) == ([("gum",), ("10c",)], ("10c", "5c", "gum"))
    assert read("a b,1\n", alphabet="ab ").words == ["a b"]
    assert read("2 12\n1 2 11 0\n0 1 1\n").words == [("11", "0"), ("1",)]


@pytest.mark.parametrize(
    ("text", "words", "labels"),
    [
        ("1,true\n2,false\n3,true", ["1", "2", "3"], [True, False, True]),
        ("0,1\n1,0\n11,1", ["0", "1", "11"], [True, False, True]),
        ("0,ab\n1,ba\n2,b", ["ab", "ba", "b"], [None, None, None]),
        ("(),1\n((),0\n(()),1", ["()", "(()", "(())"], [True, False, True]),
        ("string,label\n,-\n0,+\n1,-", ["", "0", "1"], [False, True, False]),
        ("a:0,1\nb:1,0", ["a:0", "b:1"], [True, False]),
        ("01\n\n10\n\n1", ["01", "10", "1"], [None, None, None]),
        ("+ 0\n- 1\n+", ["0", "1", ""], [True, False, True]),
        ("+ 011\n- 10", ["011", "10"], [True, False]),
        ("quartz\nfjord\nglyph", ["quartz", "fjord", "glyph"], [None, None, None]),
    ],
)
def test_small_files_that_look_like_something_else(text, words, labels):
    assert (read(text).words, read(text).labels) == (words, labels)


def test_a_short_abbadingo_file_is_noted():
    assert "promises 9 strings" in " ".join(read("9 2\n1 1 0\n0 1 1\n").notes)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n", "empty"),
        ("string,label\n", "no strings"),
        ("01,1\n10,maybe\n11,0\n", "Line 2 has the label 'maybe'"),
        ("01,ture\n10,true\n11,false\n", "Line 1 has the label 'ture'"),
        ("01,1\n10,0\n11,-1\n", "Line 2 has the label 0 and line 3"),
        ("0,1\n1,0\n", "not clear which column"),
        ("01,1\n1,0,1\n11,0\n", "Line 2 has 3 cells"),
        ("01,1\n10;0\n11,0\n", "Line 2 is not divided by commas"),
        ('01,1\n"10,0\n11,0\n', "Line 2 opens a quotation"),
        ("0 1 1,1\n0110,0\n", "Line 1.*separates its symbols, but line 2"),
        ("abba,1\nab oops here,0\nbab,1\n", "Line 2.*separates its symbols, but line 1"),
        ("id,label\n1,yes\n2,no\n", "no column of strings"),
        ("01,1\n1.01101E+11,0\n", "Line 2.*spreadsheet"),
        ("3 2\n1 2 0 1\n0 3 1\n1 1 1\n", "Line 3.*Abbadingo"),
        ("+ 0 1\n- 1 1\n* 0\n", "Line 3.*StaMinA"),
        ("2 2:1\n1 2 a:0.5 b:1\n0 1 a:2\n", "with attributes"),
        ("2 2\n1 2:1 a b\n0 1:0 a\n", "with attributes"),
        ("1 2 a:0.5 b:1\n0 1 a:2\n", "with attributes"),
        ("2 2\n1 2 a/x b/y\n0 1 a/y\n", "with attributes"),
        ("1.0,yes\n10.0,no\n", "into a number"),
        ("01,1\n10,0\n11,-\n", "line 3 has -"),
        ("string,rejected\n01,1\n10,0\n", "1 may mean rejected"),
        ("string,is_rejected\n01,1\n10,0\n", "1 may mean rejected"),
        ("string,not accepted\n01,yes\n10,no\n", "1 may mean rejected"),
        ("1) 01, accept\n2) 10, reject\n", "row number"),
        ('string,label\n"{0,1}",1\n"{1,0}",0', "brackets round it"),
        ('string,label\n"tensor([0, 1])",1\n"tensor([1, 0])",0', "brackets round it"),
        ('string,label\n"array([0, 1], dtype=int8)",1\n"array([1], dtype=int8)",0', "brackets round it"),
        ('string,label\n"[[0], [1]]",1\n"[[1]]",0', "brackets round it"),
        ("[0 1 ... 1 1],1\n[0 1],0", "cut short"),
        ("string,label\n,1\n,0\n", "labels but no strings"),
        ("TRUE\nFALSE\nTRUE\n", "labels but no strings"),
        ("\x1b[32m01\x1b[0m,1\n10,0", "colour codes"),
        (",,\n,,\n", "no strings"),
        ("'01': 1,\n'10': 0,\n", "dictionary"),
        ("01 ∈ L\n10 ∉ L\n", "in place of a label"),
        ("accepted,rejected\n01,11\n10,00\n", "two lists separately"),
        ("Accepted:\n01\nRejected:\n10\n", "two lists separately"),
        ("PK\x03\x04\x14", "workbook"),
        ("digraph { a -> b }", "automaton"),
    ],
)
def test_refusals_name_the_line(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_other_encodings(encoding):
    assert read_sample(io.BytesIO("é€,1\r\nü,0\r\n".encode(encoding))).words == ["é€", "ü"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("01,1\n" * 20_001, "20,001 strings"),
        ("0" * 200_000 + ",1\n", "limit is 10,000.*line 1"),
        ("".join(f"{chr(0x4E00 + code)},1\n" for code in range(129)), "129 different symbols"),
    ],
    ids=["strings", "length", "alphabet"],
)
def test_only_the_app_is_limited(text, message):
    assert len(read(text).words) == text.count("\n")
    with pytest.raises(InputError, match=message):
        read(text, limited=True)
