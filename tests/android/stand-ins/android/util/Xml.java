package android.util;

import org.kxml2.io.KXmlSerializer;
import org.xmlpull.v1.XmlSerializer;

public class Xml {
  /** Android's own serializer is a fork of this one. */
  public static XmlSerializer newSerializer() { return new KXmlSerializer(); }
}
