package device;

import android.graphics.Rect;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One view of the app. It keeps its id while the app keeps the view, whatever else about it changes. */
public final class Node {
  public long id;
  public Rect bounds = new Rect();
  /** Named as in a page source. */
  public Map<String, String> attrs = new HashMap<>();
  /** A null stands for a view that a saved page source left out. */
  public List<Node> children = new ArrayList<>();
  public transient Node parent;
  public transient Node root;
}
