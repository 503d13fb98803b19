import tarfile
from pathlib import Path

RELEASED = Path(__file__).parent


def unpack(name, folder):
    with tarfile.open(RELEASED / name) as archive:
        for entry in archive:
            (path := folder / entry.name).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(archive.extractfile(entry).read())
    return folder
