"""The checks on CRDs that ship: KubeCRDJudge -> KubeCRDVerdict. They are a validation, which no other action waits for."""

load(":core/actions.bzl", "DOCUMENT", "declare", "run", "step_args", "tool_attr")
load(":crds/ships.bzl", "ShipsInfo", "ships_target")
load(":generate/tools.bzl", "find_tool")

JUDGE_ATTRS = {
    "server": attr.label(doc = "Internal: the API server's own validation, if go.mod has its tool line.", cfg = "exec", executable = True),
    "shipping": attr.label(doc = "Internal: the target that knows whether a set takes these CRDs.", providers = [ShipsInfo]),
    "_document": tool_attr(DOCUMENT, "The program that reads CRDs."),
}

def server_label():
    return Label("//rules/private/server") if find_tool("apiextensions-apiserver") else None

# buildifier: disable=unnamed-macro
def judge_attrs(name, ships, kwargs):
    """Returns JUDGE_ATTRS for a target. Where ships is None, the package's sets decide."""
    return {"server": server_label(), "shipping": ships_target(name, ships, kwargs)}

def shown_folder(folder):
    return "bazel-bin/" + folder.short_path

def judge(ctx, folder, shares):
    """Declares the checks, if the target ships.

    Args:
        ctx: a context with JUDGE_ATTRS and `warnings`.
        folder: the output folder, for messages.
        shares: for each action, a struct with a list of CRDsInfo's `generated`, and the File of a `set` or None.

    Returns:
        The Files of the validation.
    """
    if not ctx.attr.shipping[ShipsInfo].ships:
        return []
    server = [ctx.executable.server] if ctx.attr.server else []
    verdicts = [declare(ctx, "jobs/{}.verdict".format(i)) for i in range(len(shares))]
    for share, verdict in zip(shares, verdicts):
        inputs = {"origins": [g.origins for g in share.generated], "part": [g.part for g in share.generated], "server": server, "set": [share.set] if share.set else []}
        args = step_args(ctx, "judge", {"folder": shown_folder(folder)}, verdict = verdict, **inputs)
        run(ctx, "KubeCRDJudge", "Judging the CRDs of", ctx.executable._document, args, [f for files in inputs.values() for f in files], [verdict])
    stamp = declare(ctx, "judged")
    args = step_args(ctx, "verdict", {"warnings": ctx.attr.warnings}, stamp = stamp, verdict = verdicts)
    run(ctx, "KubeCRDVerdict", "Checking the CRDs of", ctx.executable._document, args, verdicts, [stamp])
    return [stamp]
