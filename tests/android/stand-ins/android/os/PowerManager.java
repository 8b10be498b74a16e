package android.os;

public class PowerManager {}
