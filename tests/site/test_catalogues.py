"""A page carries every text that its scripts can say, and the table's carries no more."""

import io
import json
import re
from functools import cache

from babel.messages.extract import extract

from config.lib.modules import source_of, with_imports
from tests.support.accounts import new_account
from tests.support.matches import stage_match

SCRIPT = re.compile(r'<script type="module" src="/static/\w+/([^"]+)"')
# It loads on every page, but speaks only where `api` is called.
UNREACHABLE = "The server cannot be reached. Try again."


@cache
def said_by(module):
    source = io.BytesIO(source_of(module).encode())
    found = extract("javascript", source, options={"parse_template_string": True})
    return {text if isinstance(text, str) else text[0] for _, text, _, _ in found}


def needed_and_carried(html):
    scripts = SCRIPT.findall(re.sub(r"(?s)<template id=\"match-files\">.*?</template>", "", html))
    modules = with_imports(*scripts, later_too=True)
    needed = {text for module in modules if "/vendor/" not in module for text in said_by(module)}
    catalogue = re.search(r'<script id="js-catalog"[^>]*>(.*?)</script>', html)
    return needed, set(json.loads(catalogue[1])) if catalogue else {UNREACHABLE}


def test_the_table_has_its_scripts_texts_and_no_others(server):
    account = new_account(server)
    code = stage_match(server, [account, "regular", "regular", "regular"], turn_seconds=120)
    needed, carried = needed_and_carried(account.get(f"/tables/{code}/").text)
    assert len(needed) > 200
    assert needed == carried


def test_no_other_page_lacks_a_text(server):
    account = new_account(server)
    code = account.post("/api/tables/", hands=3).json()["id"]
    warm_up = account.post(f"/api/tables/{code}/warm-up/").json()["id"]
    paths = ["/", "/friends/", "/learn/", "/rules/", "/top10/", "/accounts/"]
    for path in [*paths, f"/players/{account.name}/", f"/tables/{code}/", f"/tables/{warm_up}/"]:
        needed, carried = needed_and_carried(account.get(path).raise_for_status().text)
        assert needed - carried == set(), path
