"""GitHub Classroom: `lab1-submissions/lab1-arivera/`, and its roster of GitHub user names."""

from collections.abc import Sequence

from grading.classroom.download.found import Owner
from grading.classroom.lms.contract import Batch, Layout, Lms
from grading.classroom.lms.plain import Plain, stem
from grading.classroom.sheet import Line, folded


class GitHubClassroom(Lms):
    id, title = "github", "GitHub Classroom"
    names_by_login = ids_can_change = True

    def settle(self, batch: Batch) -> None:
        for file in batch.files:
            around = (batch.parent, *file.parts)
            for end, (outer, folder) in enumerate(zip(around, file.parts[:-1], strict=False), 1):
                if 0 < len(file.owner.home) < end:
                    break  # a student handed these folders in
                slug = stem(outer).removesuffix("submissions")
                login = folder.removeprefix(slug)
                if slug.endswith("-") and slug != stem(outer) and login not in ("", folder):
                    file.owner = Owner(login, file.parts[:end], self.id, lms_id=login)
                    file.is_receipt = file.parts[end:] == ("README.md",)
                    break

    def layout(self, header: Line, body: Sequence[Line]) -> Layout | None:
        headings = [folded(heading) for heading in header.cells]
        if "githubusername" not in headings:
            return None
        layout = Plain().layout(header, body)
        layout.id_column = headings.index("githubusername")
        layout.roles["user"].append(layout.id_column)
        layout.columns = [
            column for column in layout.columns if "github" not in headings[column.index]
        ]
        return layout
