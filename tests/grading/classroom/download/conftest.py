from tests.grading.classroom.intake.conftest import hand_in  # noqa: F401
