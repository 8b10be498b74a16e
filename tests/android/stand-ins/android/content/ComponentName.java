package android.content;

public record ComponentName(String packageName, String className) {}
