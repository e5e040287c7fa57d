"""Tests that the engine's cached machine code is recognised without loading Numba."""

import os
import shutil
import subprocess
import sys

import pytest

from app.computer.compiled.cache import cache_folder, has_numba
from tests.support.servers import ROOT

pytestmark = pytest.mark.skipif(not has_numba(), reason="Numba has no wheel for this platform")

ASK = """
import os, sys
from llvmlite import binding
from app.computer.compiled import cache
{change}
print(cache.is_compiled(), "numba" in sys.modules)
"""


@pytest.mark.parametrize(
    ("change", "compiled"),
    [
        ("", True),
        ("binding.get_host_cpu_name = lambda: 'another'", False),
        ("binding.get_host_cpu_features = lambda: binding.FeatureMap(another=True)", False),
        ("binding.get_process_triple = lambda: 'another'", False),
        ("os.environ['NUMBA_CPU_NAME'] = 'another'", False),
        ("os.environ['NUMBA_CPU_FEATURES'] = '+another'", False),
        ("os.environ['NUMBA_ENABLE_AVX'] = '0'", False),
        ("open('.numba_config.yaml', 'w').write('cpu_name: another')", False),
    ],
)
def test_the_engine_counts_as_compiled_only_for_the_cpu_that_it_was_compiled_for(tmp_path, change, compiled):
    command, env = [sys.executable, "-c", ASK.format(change=change)], os.environ | {"PYTHONPATH": str(ROOT)}
    assert subprocess.check_output(command, cwd=tmp_path, env=env, text=True) == f"{compiled} False\n"


def test_code_that_an_image_was_built_with_is_taken_over_by_an_empty_cache(tmp_path):
    change = f"cache._PREBUILT = cache.Path({str(cache_folder().parents[1])!r})"
    env = os.environ | {"PYTHONPATH": str(ROOT), "XDG_CACHE_HOME": str(tmp_path)}
    for source, compiled in (("", False), (change, True)):
        shutil.rmtree(tmp_path / "gamble-chess", ignore_errors=True)
        command = [sys.executable, "-c", ASK.format(change=source)]
        assert subprocess.check_output(command, env=env, text=True) == f"{compiled} False\n"
