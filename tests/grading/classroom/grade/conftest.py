from tests.grading.classroom.grade.canvas_class import course  # noqa: F401
