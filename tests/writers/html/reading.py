import html
import re


def text_of(markup):
    """What a reader sees of some markup, singly spaced."""
    markup = re.sub(r"(?s)<(style|script)>.*?</\1>|</?(a|strong|time)\b[^>]*>", "", markup)
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", markup)).split())
