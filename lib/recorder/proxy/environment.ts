// Reads the user's proxy settings from a command's environment, and points that environment at the recorder.
//
// The recorder takes the place of the user's proxy. The command sends it all plain HTTP, with no exempt host, because a
// WebDriver server is usually on just such a host. The recorder then applies the user's settings itself (user_proxy.ts).
// For example, with HTTP_PROXY=http://corp:3128 and NO_PROXY=grid.corp, the command gets the recorder in HTTP_PROXY and
// an empty NO_PROXY. The recorder connects directly to grid.corp, and through corp:3128 to other hosts.

type Environment = Record<string, string>;

export interface ProxySettings {
  /** The URLs of the proxies for http and for https addresses. They may hold credentials. */
  http?: string;
  https?: string;
  /** The entries of NO_PROXY or of `http.nonProxyHosts`. */
  exempt: string[];
}

/** Plain data, which can be sent to a worker. */
export interface UserProxies {
  /** From http_proxy, https_proxy, all_proxy and no_proxy, which Java ignores. */
  variables: ProxySettings;
  /** From Java's system properties, such as `-Dhttp.proxyHost`. */
  java: ProxySettings;
}

/** The variables that hold options for a JVM. An option in a later one overrides the same option in an earlier one. */
const JAVA_VARIABLES = [
  "JAVA_TOOL_OPTIONS",
  "JDK_JAVA_OPTIONS",
  "JAVA_OPTS",
  "MAVEN_OPTS",
  "GRADLE_OPTS",
  "_JAVA_OPTIONS",
];
const JAVA_PROXY_OPTION = /-Dhttps?\.(proxy(Host|Port)|nonProxyHosts)=/;

/** Returns the names in `env` that spell `name` in any case. The lower-case one, which most clients prefer, is first. */
function listSpellings(env: Environment, name: string): string[] {
  return Object.keys(env).filter((key) => key.toLowerCase() === name).sort().reverse();
}

function readVariable(env: Environment, name: string): string | undefined {
  return listSpellings(env, name).map((key) => env[key].trim()).find(Boolean);
}

function readVariables(env: Environment): ProxySettings {
  const readProxy = (name: string) => {
    const value = readVariable(env, name) ?? readVariable(env, "all_proxy");
    return value && (value.includes("://") ? value : `http://${value}`);
  };
  // Clients disagree on which spelling of NO_PROXY to read, so both count.
  const entries = listSpellings(env, "no_proxy").flatMap((key) => env[key].split(/[\s,;]+/));
  return {
    http: readProxy("http_proxy"),
    https: readProxy("https_proxy"),
    exempt: [...new Set(entries)].filter(Boolean),
  };
}

function readJavaProperties(env: Environment): Map<string, string> {
  const words = JAVA_VARIABLES.flatMap((name) => env[name]?.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? []);
  return new Map(words.flatMap((word): [string, string][] => {
    const [, name, value] = /^-D([^=]+)=(.*)$/s.exec(word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2")) ?? [];
    return name ? [[name, value]] : [];
  }));
}

function readJava(env: Environment): ProxySettings {
  const properties = readJavaProperties(env);
  const readProxy = (scheme: string, defaultPort: number) => {
    const read = (name: string) => properties.get(`${scheme}.proxy${name}`) ?? "";
    const host = read("Host");
    if (!host) return undefined;
    const login = read("User") && `${encodeURIComponent(read("User"))}:${encodeURIComponent(read("Password"))}@`;
    return `http://${login}${/^[\da-f]*:[\da-f:]+$/i.test(host) ? `[${host}]` : host}:${read("Port") || defaultPort}`;
  };
  // A shell script may have put a backslash before each "|".
  const exempt = (properties.get("http.nonProxyHosts") ?? "").split(/[\\|\s]+/).filter(Boolean);
  return { http: readProxy("http", 80), https: readProxy("https", 443), exempt };
}

export function readUserProxies(env: Environment): UserProxies {
  return { variables: readVariables(env), java: readJava(env) };
}

/**
 * Returns the whole environment for a command whose WebDriver sessions are to pass through the recorder.
 *
 * Https is left alone, unless the user has a proxy for it. That proxy shares its exempt hosts with plain HTTP, so its
 * traffic must come to the recorder too, which is now the only one to know those hosts.
 */
export function proxyEnvironment(recorderUrl: string, env: Environment): Environment {
  const { origin, hostname, port } = new URL(recorderUrl);
  const { variables, java } = readUserProxies(env);
  const result: Environment = { ...env, MCP_APPIUM_RECORDER_URL: recorderUrl };

  // Selenium for Python prefers http_proxy, and WebdriverIO reads only HTTP_PROXY.
  for (const name of variables.https ? ["http_proxy", "https_proxy"] : ["http_proxy"]) {
    for (const key of [name, name.toUpperCase(), ...listSpellings(env, name)]) result[key] = origin;
  }
  for (const key of listSpellings(env, "no_proxy")) result[key] = "";

  const javaOptions = (java.https ? ["http", "https"] : ["http"])
    .map((scheme) => `-D${scheme}.proxyHost=${hostname} -D${scheme}.proxyPort=${port}`)
    // Java never uses a proxy for loopback, unless this list is empty.
    .concat("-Dhttp.nonProxyHosts=").join(" ");
  for (const name of JAVA_VARIABLES) {
    if (name !== "JAVA_TOOL_OPTIONS" && !JAVA_PROXY_OPTION.test(env[name] ?? "")) continue;
    result[name] = `${env[name] ?? ""} ${javaOptions}`.trimStart();
  }
  return result;
}
