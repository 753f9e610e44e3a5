"""A host's scripts, environment, queued tasks and applied migrations go on working."""

from tests.released import commands, registered, shapes, variables
from tests.released.kept import apart, assert_none, differences, each_release_with, read


@each_release_with("flags.json")
def test_its_commands_take_their_flags(release):
    old = read(release / "flags.json")
    new = apart(commands.flags_of, [name for name in old if " " not in name])
    assert_none(commands.flag_faults(old, new))


@each_release_with("answers.json")
def test_its_record_commands_answer_with_their_fields(release):
    assert_none(shapes.faults(read(release / "answers.json"), commands.record_answers(release)))


@each_release_with("registered.json")
def test_its_tasks_and_models_keep_their_names_and_its_migrations_their_text(release):
    assert_none(registered.faults(read(release / "registered.json"), registered.record()))


@each_release_with("variables.json")
def test_its_environment_variables_have_their_effects_and_defaults(release):
    assert_none(
        fault
        for name, case in read(release / "variables.json").items()
        for fault in differences(
            case["settings"], apart(variables.flat_settings, **case["variables"]), name
        )
    )
