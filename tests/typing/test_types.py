import subprocess
import sys
from pathlib import Path

SCRIPT = Path(__file__).with_name("user_script.py")


def python(*arguments, cwd):
    return subprocess.run([sys.executable, *arguments], cwd=cwd, capture_output=True, text=True, check=False)


def test_a_users_script_runs(tmp_path):
    assert python(SCRIPT, cwd=tmp_path).stdout == "True True 1\n"


def test_a_users_script_is_strictly_typed_and_mistakes_are_caught(tmp_path):
    (tmp_path / "wrong.py").write_text(
        'import fortune_engine as fe\nfe.Check("ann", "quick", advantage="1")\n'
    )
    faults = python("-m", "mypy", "--strict", "--disallow-any-expr", SCRIPT, "wrong.py", cwd=tmp_path).stdout
    assert [line.split(":")[0] for line in faults.splitlines()[:-1]] == ["wrong.py"], faults
