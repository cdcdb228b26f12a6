"""What the pipeline would ask its model, for benchmarks that drive the engine themselves."""

from groundrule import Answer, Backend, Grad


class Recorder(Backend):
    def __init__(self):
        self.tasks = []

    def generate(self, task, numbers):
        self.tasks.append(task)
        yield Answer("")


def first_task(question, passages):
    recorder = Recorder()
    Grad(recorder, abstention=None).answer(question, passages)
    return recorder.tasks[0]
