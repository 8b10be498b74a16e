package android.text;

public interface Spanned {}
