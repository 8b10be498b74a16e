package android.widget;

public class Toast {}
