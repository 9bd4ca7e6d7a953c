"""Someone at the desk, with no browser: they follow its links, and send its forms as they stand."""

import io
from urllib.parse import urlencode, urljoin

from lxml import html
from werkzeug.datastructures import MultiDict


class Page:
    def __init__(self, client, answer):
        self.client = client
        self.status = answer.status_code
        self.data = answer.data
        self.address = answer.request.full_path
        self.tree = html.fromstring(answer.text if answer.mimetype == "text/html" else "<p>")
        self.text = " ".join(" ".join(self.tree.itertext()).split())
        self.notice = " ".join(self.texts("//div[@id='notice']//p"))
        self.is_refusal = bool(self.tree.xpath("//div[@class='notice fault']"))
        answer.close()

    def texts(self, path):
        return [" ".join(element.text_content().split()) for element in self.tree.xpath(path)]

    def rows(self, table):
        rows = self.tree.xpath(f"//table[@id='{table}']//tr[td]")
        return [[" ".join(cell.text_content().split()) for cell in row] for row in rows]

    def _named(self, tag, name):
        found = self.tree.xpath(f"//{tag}[normalize-space()=$name or @aria-label=$name]", name=name)
        assert found, f"no {name} on: {self.text}"
        return found[0]

    def value(self, field):
        return self.tree.xpath("//main//*[@name=$field]", field=field)[0].value

    def add(self, *files):
        return self.press("Add, and see what is read", files=list(files))

    def open(self, address):
        return Page(self.client, self.client.get(urljoin(self.address, address), follow_redirects=True))

    def follow(self, name):
        return self.open(self._named("a", name).get("href"))

    def press(self, name, /, **typed):
        """A list is several values, a (name, text) pair is a file. In a field's name, __ is a full stop."""
        button = self._named("button", name)
        typed = {field.replace("__", "."): values for field, values in typed.items()}
        form = next(button.iterancestors("form"))
        fields = MultiDict(form.form_values())
        for field, values in typed.items():
            assert field in form.inputs, field
            if choices := form.xpath(f".//select[@name='{field}']/option"):
                offered = {
                    choice.get("value", choice.text.strip() if choice.text else "") for choice in choices
                }
                assert set(values if type(values) is list else [values]) <= offered
            fields.setlist(field, [_sent(value) for value in (values if type(values) is list else [values])])
        if button.get("name"):
            fields.add(button.get("name"), button.get("value"))
        address = urljoin(self.address, button.get("formaction") or form.get("action") or "")
        if form.method == "GET":
            return self.open(f"{address.partition('?')[0]}?{urlencode(list(fields.items(multi=True)))}")
        sent = self.client.post(
            address,
            data=fields,
            content_type=form.get("enctype"),
            headers={"Referer": urljoin("http://localhost", self.address)},
            follow_redirects=True,
        )
        return Page(self.client, sent)


def _sent(value):
    if type(value) is not tuple:
        return str(value)
    name, content = value
    return io.BytesIO(content if type(content) is bytes else content.encode()), name
