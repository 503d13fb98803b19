"""Families of questions on polymorphism, and rules as objects."""

from grading.practice import Draw, Question

ZERO = "0 is an answer, but a plain `if` takes it for none. Only `is None` tells the two apart."


def first_answer(draw: Draw) -> Question:
    free, extra, ask = draw.one_of("Free Fee cost", "Gift Tax price", "Waived Toll charge")
    start, (more,) = draw.randint(20, 60), draw.numbers(1)
    code = f"""
        class {free}:
            def {ask}(self, amount):
                return 0

        class {extra}:
            def {ask}(self, amount):
                return amount + {more}

        def decide(rules, amount):
            for rule in rules:
                answer = rule.{ask}(amount)
                if `answer is not None|answer`:
                    `return answer|amount = answer`
            return amount

        print(decide([{free}(), {extra}(), {extra}()], {start}))"""
    return draw.trace(code, ZERO, "Only `return` ends the loop. Without it, every rule is asked.")


def keeps_the_promise(draw: Draw) -> Question:
    kind, ask = draw.one_of("Coupon price_for", "Voucher cost_for", "Rebate total_for")
    (name,), least, (off,) = draw.names(1), draw.randint(20, 60), draw.numbers(1)
    code = f"""
        class {kind}:
            def __init__(self, off):
                `self.off|off` = off

            def {ask}(`self, price|price`):
                if price `<|<=` {least}:
                    return `None|price`
                return price - self.off"""
    return draw.find(
        f"`{ask}` subtracts `off` from a price of {least} or more. Below that, it gives `None`.",
        code,
        f"{name} = {kind}({off}); {name}.{ask}({least}); {name}.{ask}({least - 5})",
        "A rule remembers only what it stores on `self`.",
        "The caller passes no `self`, but the method still needs that parameter.",
        f"A price of exactly {least} gets the offer.",
        "The full price would be an answer, so no later offer would be asked. No answer is `None`.",
    )


def rule_in_a_rule(draw: Draw) -> Question:
    inner, outer, ask = draw.one_of("Near Doubled points", "Under Boosted score", "Gap Bonus prize")
    limit, (times,) = draw.randint(11, 40), draw.numbers(1, 2, 5)
    code = f"""
        class {inner}:
            def {ask}(self, total):
                if total `>|>=` {limit}:
                    return None
                return {limit} - total

        class {outer}:
            def {ask}(self, total):
                answer = {inner}().{ask}(total)
                if `answer is None|not answer`:
                    return None
                return answer * {times}"""
    return draw.tell_apart(
        code,
        [f"{outer}().{ask}({limit})"],
        f"They differ only for a total of exactly {limit}, in either class.",
        f"{ZERO} So ask `{outer}` about exactly {limit}.",
    )


def all_the_answers(draw: Draw) -> Question:
    rule, kind, ask = draw.one_of("Over Judge points", "Above Panel score", "Past Jury bonus")
    low, middle, high = sorted(draw.numbers(3))
    code = f"""{draw.plain_class(rule, "limit")}
            def {ask}(self, total):
                if total < self.limit:
                    return None
                return total - self.limit

        class {kind}:
            def answers(self, rules, total):
                found = []
                for rule in rules:
                    if rule.{ask}(total)` is not None|`:
                        found.append(rule.{ask}(total))
                return found"""
    task = f"It calls `{ask}(total)` on each rule, and returns the answers that are not `None`."
    example = f"rules = [{rule}({low}), {rule}({high}), {rule}({middle})]; {kind}().answers"
    return draw.write(task, code, [f"{example}(rules, {at})" for at in (middle, 0, high, 20)], ZERO)
