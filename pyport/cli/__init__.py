"""The `pyport` command. Each module imports the harness only when it runs, so --help is quick."""

import click

from pyport.cli.check import check
from pyport.cli.common import Commands
from pyport.cli.course import course
from pyport.cli.learn import learn
from pyport.cli.new import new


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="octave-parity")
def main() -> None:
    """Check a NumPy port against its MATLAB or Octave original.

    Exit status: 0 agree, 1 differ, 2 could not run, 3 inconclusive.
    """


for command in (check, course, learn, new):
    main.add_command(command)
