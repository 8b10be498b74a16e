// A stand-in for a git host on loopback. It serves one repository over git's smart HTTP protocol.

async function uploadPack(args, input = new Uint8Array()) {
  const options = { args: ["upload-pack", "--stateless-rpc", ...args], stdin: "piped", stdout: "piped" };
  const child = new Deno.Command("git", options).spawn();
  const [{ stdout }] = await Promise.all([child.output(), new Blob([input]).stream().pipeTo(child.stdin)]);
  return stdout;
}

function gitReply(kind, ...parts) {
  return new Response(new Blob(parts), { headers: { "Content-Type": `application/x-git-upload-pack-${kind}` } });
}

export function startGitServer(repository) {
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
    if (request.method === "POST") return gitReply("result", await uploadPack([repository], await request.bytes()));
    const refs = await uploadPack(["--advertise-refs", repository]);
    return gitReply("advertisement", "001e# service=git-upload-pack\n0000", refs);
  });
  return {
    url: `http://127.0.0.1:${server.addr.port}/mcp-appium.git`,
    [Symbol.asyncDispose]: () => server.shutdown(),
  };
}
