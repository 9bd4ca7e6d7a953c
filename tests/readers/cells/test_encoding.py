"""Bytes to text."""

import pytest

from batch.model.answers import Option
from batch.model.findings import InputError, Place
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
