from tests.service.teaching.conftest import course, instructor, other_course, problems, server

__all__ = ["course", "instructor", "other_course", "problems", "server"]
