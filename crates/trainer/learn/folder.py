"""The folder of one training run. A file that is there is finished, and is not made again."""

import hashlib
import subprocess
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import batches
import torch
from batches import Batch
from student import Losses, Student

BATCH = 32


@dataclass
class Folder:
    path: Path
    trainer: Path
    exclude: Path
    seed: int
    # Multiplies the games, the examples and the steps of a recipe.
    scale: float

    def claim(self, network: str) -> None:
        """Notes what the run is, or refuses a folder that holds another."""
        excluded = hashlib.sha256(self.exclude.read_bytes()).hexdigest()
        settings = f"{network}, seed {self.seed}, scale {self.scale}, excluding {excluded}\n"
        note = self.path / "settings.txt"
        if not note.exists():
            self.path.mkdir(parents=True, exist_ok=True)
            note.write_text(settings)
        if note.read_text() != settings:
            raise ValueError(f"{note}: the folder holds another run: {note.read_text().strip()}")

    def file(self, generation: int | str, kind: str) -> Path:
        return self.path / f"{generation}.{kind}"

    def scaled(self, amount: int) -> int:
        return max(1, round(amount * self.scale))

    def seed_of(self, generation: int) -> int:
        return 1000 * self.seed + generation

    def make(self, command: str, out: Path, generation: int, **flags: object) -> None:
        """Runs a command of `hexproof-train` that writes examples."""
        if not out.exists():
            line = self._line(command, [out], seed=self.seed_of(generation), **flags)
            subprocess.run(line, check=True)

    def draw(self, files: Sequence[Path], count: int, **flags: object) -> Iterator[Batch]:
        flags |= {"size": BATCH, "exclude": self.exclude}
        return batches.draw(self._line("batches", files, **flags), count)

    def _line(self, command: str, files: Sequence[Path], **flags: object) -> list[str]:
        named = [f"--{name.replace('_', '-')}={value}" for name, value in flags.items()]
        return [str(self.trainer), command, *map(str, files), *named]

    def recall(self, generation: int) -> Student:
        """The student as it was saved, with the seed of what it learns next."""
        student = Student.load(self.file(generation, "student").read_bytes())
        torch.manual_seed(self.seed_of(generation + 1))
        return student

    def keep(self, generation: int, student: Student) -> None:
        for kind, data in [("student", student.save()), ("net", student.export())]:
            partial = self.file(generation, f"{kind}.partial")
            partial.write_bytes(data)
            partial.replace(self.file(generation, kind))

    def examine(self, generation: int, student: Student, examples: Path, losses: Losses) -> None:
        """Reports on the weights that would be kept, and fails if their integers are no twins."""
        network = self.file(generation, "trial")
        network.write_bytes(student.export())
        drawn = self.draw([examples], self.scaled(40), network=network)
        report(generation, "exported", student.examine(drawn, losses))
        network.unlink()


def report(generation: int, title: str, losses: dict[str, float]) -> None:
    figures = ", ".join(f"{name} {loss:.3f}" for name, loss in losses.items())
    print(f"generation {generation}, {title}: {figures}", flush=True)
