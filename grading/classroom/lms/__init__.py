"""One file for each LMS. No other code names one: it asks through `contract.Lms`."""

from grading.classroom.lms.blackboard import Blackboard
from grading.classroom.lms.brightspace import Brightspace
from grading.classroom.lms.canvas import Canvas
from grading.classroom.lms.github import GitHubClassroom
from grading.classroom.lms.moodle import Moodle
from grading.classroom.lms.nbgrader import Nbgrader
from grading.classroom.lms.plain import Plain

# Asked in this order, so the more a pattern lets through, the later it stands.
_ALL = (Moodle(), Blackboard(), Brightspace(), Canvas(), GitHubClassroom(), Nbgrader(), Plain())
LMS_BY_ID = {lms.id: lms for lms in _ALL}
