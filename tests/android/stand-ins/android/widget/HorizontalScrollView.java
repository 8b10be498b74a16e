package android.widget;

public class HorizontalScrollView {}
