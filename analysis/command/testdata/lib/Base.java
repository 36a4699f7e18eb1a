package lib;

public class Base {}
