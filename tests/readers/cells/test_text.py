"""Encodings, separators and quotation marks."""

import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from batch.model.findings import InputError, Place
from batch.model.remedies import Option
from batch.model.tables import Source
from batch.readers.cells import delimited, large_text
from batch.readers.cells.encoding import decode
from tests.readers.reading import Read


def listed(white, black, encoding, given=None):
    return Read(f"White;Black;Result\n{white};{black};1-0\n".encode(encoding), encoding=given)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_unicode_needs_no_guess(encoding):
    read = listed("Dvořák", "李", encoding)
    assert (read.names, read.findings) == (["Dvořák", "李"], [])


@pytest.mark.parametrize(
    ("encoding", "white", "black"),
    [
        ("cp1252", "Müller, Jörg", "Ferré, Zoë"),
        ("cp1252", "João Conceição", "Muñoz, Iñaki"),
        ("cp1250", "Dvořák, Jiří", "Čapek, Ondřej"),
        ("cp1250", "Nowak, Paweł", "Smith"),
        ("cp1250", "Šarić, Ivan", "Đurić, Čedo"),
        ("cp1251", "Иванов Иван", "Петров Пётр"),
        ("cp1254", "Şahin, Çağrı", "Yılmaz, Gökhan"),
    ],
)
def test_other_encodings_are_guessed_with_a_note(encoding, white, black):
    read = listed(white, black, encoding)
    assert (read.names, read.notes) == ([white, black], [("guessed-encoding", "")])


def test_bytes_that_fit_no_encoding():
    assert Read(b"\xd0.\0\x08\0\0\x02\0BM\0M\0z\x80\0\0").errors == [("no-games", "")]


def test_the_encoding_option():
    read = listed("Bērziņš", "Kalniņš", "cp1257", "cp1257")
    assert (read.names, read.findings) == (["Bērziņš", "Kalniņš"], [])
    assert listed("Müller", "Bose", "cp1252", "ascii").errors == [("encoding", "")]
    assert listed("Müller", "Bose", "utf-8", "cp1251").names == ["Müller", "Bose"]


def test_utf8_is_taken_as_it_is():
    assert listed("MÃ¼ller", "Ângelo", "utf-8").names == ["MÃ¼ller", "Ângelo"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_a_large_file_whose_only_accents_are_at_its_end(encoding):
    text = "Ames,Bose,1-0\n" * 30_000 + '"Müller, Jörg",Bose,1-0\n'
    assert decode(text.encode(encoding), None, Place(), []) == text


def test_the_note_shows_a_word_and_names_the_option():
    (finding,) = listed("Müller, Jörg", "Ferré, Zoë", "cp1252").findings
    assert '"Müller"' in finding.message
    assert finding.options == (Option("encoding"),)


def test_text_may_hold_a_few_control_codes():
    assert len(decode(b"\x01" * 220 + b"a" * 3780, None, Place(), [])) == 4000
    with pytest.raises(InputError, match="neither text nor a workbook"):
        decode(b"\x01" * 221 + b"a" * 3779, None, Place(), [])


@pytest.mark.parametrize("encoding", ["cp1250", "cp1251", "cp1252"])
def test_the_byte_for_a_half_under_any_code_page(encoding):
    read = Read(b"No,Name,R1\n1,Ames,2w\xbd\n2,Bose,1b\xbd\n", encoding=encoding)
    assert read.played == [("Ames", "Bose", 0.5)]


@pytest.mark.parametrize(
    "text",
    [
        "White;Black;Result\nAmes, Jo;Bose, Al;0,5",
        "sep=;\nWhite;Black;Result\nAmes, Jo;Bose, Al;0,5",
        "White\tBlack\tResult\rAmes, Jo\tBose, Al\t0,5\r",
        "| White | Black | Result |\n|---|---|---|\n| Ames, Jo | Bose, Al | 0,5 |",
        'Open; March\nWhite, Black, Result\n"Ames, Jo", "Bose, Al", 0.5',
        'White;Black;Result;Notes\nAmes, Jo;Bose, Al;=;"so" he said',
    ],
)
def test_separators_and_line_ends(text):
    assert (Read(text).played, Read(text).doubts) == ([("Ames, Jo", "Bose, Al", 0.5)], [])


def test_a_quotation_mark_that_is_not_closed():
    assert Read("White,Black,Result", '"Ames,Bose,1-0', "Cole,Dunn,1-0").errors == [("broken-quote", "A2")]


CELLS = st.sampled_from(["", "NA", "null", "007", "1.0", "1-0", "Zoë", "a b ", 'a"b', "a,b;c", "#x", "\\"])


def trimmed(rows):
    return ["\0".join(row).rstrip("\0") for row in rows]


@given(
    st.lists(st.lists(CELLS, max_size=4), min_size=1, max_size=60), st.sampled_from(",;\t|"), st.booleans()
)
def test_large_files_read_as_the_csv_module_reads_them(rows, separator, last_line_end):
    rows = [["a", "b", "c", "d"], *rows, ["z"]]
    file = io.StringIO()
    csv.writer(file, delimiter=separator, lineterminator="\n").writerows(rows)
    text = file.getvalue() if last_line_end else file.getvalue()[:-1]
    columns = large_text.by_columns(text, separator, [[""] * 4])
    assert trimmed(delimited.Sheet(Source("a"), columns=columns).rows) == trimmed(rows)


@pytest.mark.parametrize("odd", ["", "Round 2", "Ames,Bose,,,,,,wide", 'Ames,Bose,,"two\nlines"'])
def test_a_large_list(odd):
    rows = [f"Player {at % 97},Other {at % 89},{('1-0', '0-1', '=')[at % 3]}" for at in range(12_000)]
    text = "\n".join(["White,Black,Result", *rows, odd, "NA,null,1-0"])
    assert len(text) > delimited.LARGE
    read = Read(text)
    expected = [(f"Player {at % 97}", f"Other {at % 89}", (1, 0, 0.5)[at % 3]) for at in range(12_000)]
    assert (read.played, read.doubts) == ([*expected, ("NA", "null", 1)], [])
