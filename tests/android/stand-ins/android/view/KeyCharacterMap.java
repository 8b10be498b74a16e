package android.view;

public class KeyCharacterMap {
  public static KeyCharacterMap load(int deviceId) { return new KeyCharacterMap(); }
}
