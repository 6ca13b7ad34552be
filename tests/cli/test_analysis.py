import pytest


def assert_refused(result, reason):
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert reason in result.err


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["odds", "AAA", "A", "--unseen", "A23"], "A deck has 4 aces"),
        (["odds", "TT5", "9"], "finished"),
        (["odds", "AT", "9"], "finished"),
        (["odds", "T", "9"], "two cards"),
        (["odds", "T6", "A", "--unseen", "TT"], "natural"),
        (["odds", "T6", "9", "--unseen", ""], "At least one card"),
        (["odds", "T6"], "up card"),
        (["simulate", "--strategy", "coach", "--hands", "0"], "--hands"),
        (["simulate", "--hands", "5"], "--strategy"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(cli, arguments, reason):
    assert_refused(cli(*arguments), reason)
