package device;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What the app shows at one moment. */
public final class Screen {
  public int width;
  public int height;
  public int rotation;
  public int density;
  /** Something keeps moving, so that every wait for idleness lasts its whole timeout. */
  public boolean neverIdle;
  /** The root of each window, topmost first. */
  public List<Node> windows;
  public int activeWindow;
  List<String> toasts;
  private final transient Map<Long, Node> nodes = new HashMap<>();

  /** Null once the node has left the screen. */
  public Node node(long id) { return nodes.get(id); }

  Screen linked() {
    for (Node root : windows) link(root, null, root);
    return this;
  }

  private void link(Node node, Node parent, Node root) {
    node.parent = parent;
    node.root = root;
    nodes.put(node.id, node);
    for (Node child : node.children) {
      if (child != null) link(child, node, root);
    }
  }
}
