"""Starts Firefox and WebKit through Selenium, and gives each an exact viewport."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver

# Selenium must never fetch a browser or a driver, nor report its use.
os.environ.update(SE_OFFLINE="true", SE_AVOID_STATS="true")

# Where `.ci/run` puts a geckodriver.
OWN_PROGRAMS = Path(__file__).resolve().parents[2] / ".ci/gecko/bin"

FIREFOX_PREFERENCES = {
    # It can look up no name, so its own services stay unreached. The server has a number.
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.update.disabledForTesting": True,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "toolkit.telemetry.enabled": False,
    "dom.push.connection.enabled": False,
    # As on a phone.
    "dom.w3c_touch_events.enabled": 1,
    "ui.useOverlayScrollbars": 1,
    # So that nothing is aimed at while it glides.
    "ui.prefersReducedMotion": 1,
}
GTK_FILES = {
    # Only MiniBrowser's toolbar keeps its window from being as narrow as a phone.
    "gtk.css": "* { min-width: 0; margin: 0; padding: 0; }",
    # Pages take this for reduced motion.
    "settings.ini": "[Settings]\ngtk-enable-animations=false",
}


class NotInstalledError(Exception):
    pass


def _find(*names):
    path = f"{os.environ['PATH']}{os.pathsep}{OWN_PROGRAMS}"
    for name in names:
        if found := shutil.which(name, path=path):
            return found
    raise NotInstalledError(f"{names[0]} is not installed")


def _service(kind, program, home, **variables):
    """A driver whose browser has a home of its own, and no proxy or desktop to talk to."""
    environment = {
        "PATH": os.environ["PATH"],
        "LANG": "C.UTF-8",
        **dict.fromkeys(("HOME", "XDG_RUNTIME_DIR"), str(home)),
        **dict.fromkeys(("DBUS_SESSION_BUS_ADDRESS", "DBUS_SYSTEM_BUS_ADDRESS"), "disabled:"),
    }
    return kind(program, log_output=str(home / "driver.log"), env=environment | variables)


class Firefox(webdriver.Firefox):
    pointer = "touch"

    def ask_for_viewport(self, width, height):
        size = {"width": width, "height": height}
        self.browsing_context.set_viewport(self.current_window_handle, size)


class WebKit(webdriver.WebKitGTK):
    """WebKitGTK's MiniBrowser, whose driver has no touch."""

    pointer = "mouse"

    def ask_for_viewport(self, width, height):
        window = self.get_window_size()
        across, down = self.execute_script("return [innerWidth, innerHeight]")
        self.set_window_size(width + window["width"] - across, height + window["height"] - down)


@contextmanager
def launch_firefox(home):
    options = webdriver.FirefoxOptions()
    options.binary_location = _find("firefox-esr", "firefox")
    options.add_argument("--headless")
    options.enable_bidi = True
    options.page_load_strategy = "none"  # `EnginePage` waits by itself.
    for name, value in FIREFOX_PREFERENCES.items():
        options.set_preference(name, value)
    with Firefox(options, _service(webdriver.FirefoxService, _find("geckodriver"), home)) as driver:
        yield driver


@contextmanager
def launch_webkit(home):
    program = _find("WebKitWebDriver")
    options = webdriver.WebKitGTKOptions()  # The driver knows where its MiniBrowser is.
    options.page_load_strategy = "none"  # `EnginePage` waits by itself.
    (home / ".config/gtk-3.0").mkdir(parents=True)
    for name, text in GTK_FILES.items():
        (home / ".config/gtk-3.0" / name).write_text(text)
    with _screen() as display:
        screen = {"GDK_BACKEND": "x11", "DISPLAY": display}
        # Without a graphics card, imitating one costs more than drawing without it.
        screen["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"
        with WebKit(
            options, _service(webdriver.WebKitGTKService, program, home, **screen)
        ) as driver:
            yield driver


@contextmanager
def _screen():
    """An X server in memory, which picks a free display."""
    command = [_find("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1920x1200x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


ENGINES = {"firefox": launch_firefox, "webkit": launch_webkit}
