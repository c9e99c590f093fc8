// An extension that makes pi ask before a command. By itself, pi runs every command without asking.
export default function (pi) {
  pi.on("tool_call", async ({ toolName, input }, context) => {
    if (toolName !== "bash") return;
    // Only the command's end is shown, as a long dialog of the other agents does.
    const allowed = await context.ui.confirm("Run it?", input.command.slice(-40));
    if (allowed) return;
    context.abort();
    return { block: true, reason: "The user has refused" };
  });
}
